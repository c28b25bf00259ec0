//! The MCP server: a front end to the same commands as the command line.

mod catalogue;
mod frames;
mod notebook;
mod sandbox;
mod tools;

pub use sandbox::Sandbox;
pub use tools::Tools;

use crate::base::error::{Error, Result};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

struct Server(Tools);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("jev", env!("CARGO_PKG_VERSION")))
            .with_instructions(catalogue::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let mut tools = catalogue::tools();
        if self.0.has_notebook {
            tools.extend(notebook::tools());
        }
        let tools = serde_json::from_value(tools.into())
            .map_err(|cause| ErrorData::internal_error(cause.to_string(), None))?;
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let of_notebook = notebook::named(&request.name).filter(|_| self.0.has_notebook);
        let tool = tools::named(&request.name).or(of_notebook).ok_or_else(|| {
            ErrorData::invalid_params(format!("unknown tool `{}`", request.name), None)
        })?;
        let call = async {
            self.0
                .call(tool, frames::arguments(request.arguments)?)
                .await
        };
        let result = context
            .ct
            .run_until_cancelled(call)
            .await
            .ok_or_else(|| ErrorData::internal_error("the call was cancelled", None))?;
        Ok(match result {
            Ok(json) => {
                let mut result = CallToolResult::success(vec![ContentBlock::text(json.trim_end())]);
                result.structured_content = serde_json::from_str(&json).ok();
                result
            }
            Err(error) => CallToolResult::error(vec![ContentBlock::text(
                serde_json::json!({ "error": error }).to_string(),
            )]),
        }
        .into())
    }
}

/// Serves until the client closes stdin.
pub async fn serve(tools: Tools) -> Result<()> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::io("serve MCP", cause).hint("start `jev mcp` from an MCP client, over stdio")
    };
    let relay = frames::relay_stdio();
    let served = match Server(tools).serve((relay.incoming, relay.outgoing)).await {
        Ok(running) => running
            .waiting()
            .await
            .map(drop)
            .map_err(|cause| failed(&cause)),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(ServerInitializeError::ExpectedInitializeRequest(_)) => {
            Err(failed(&"the first message was not an `initialize` request"))
        }
        Err(cause) => Err(failed(&cause)),
    };
    // The last replies may still be on their way out.
    let _ = tokio::time::timeout(std::time::Duration::from_secs(5), relay.written).await;
    served
}
