// Pipes pi's events to `jev guard --hook`, and does what the reply says.

import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { resolve as resolvePath } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

const COMMAND = ["jev"];
const TIMEOUT_MS = 30_000;
const MESSAGES_SENT = 16;

interface Reply {
  deny?: string;
  ask?: string;
  context?: string;
  note?: string;
  output?: string;
  sendBack?: string;
}

/** The latest words of the person and the agent, without tool calls, results or images. */
function messages(ctx: ExtensionContext) {
  const said = [];
  for (const entry of ctx.sessionManager.getBranch().toReversed()) {
    if (entry.type !== "message") continue;
    const { message } = entry;
    if (message.role !== "user" && message.role !== "assistant") continue;
    // Only the agent's last words matter, and a long turn of them must not crowd out the person's.
    if (message.role === "assistant" && said.length >= 2) continue;
    const content =
      typeof message.content === "string" ? message.content : message.content.filter((block) => block.type === "text");
    if (content.length > 0) said.unshift({ role: message.role, content });
    if (said.length === MESSAGES_SENT) break;
  }
  return said;
}

/** A jev that fails leaves the agent working, and says so. */
async function consult(event: object, ctx: ExtensionContext): Promise<Reply> {
  const session = ctx.sessionManager.getSessionId();
  const about = { agent: "pi", session, model: ctx.model?.id, cwd: ctx.cwd };
  const input = JSON.stringify({ ...event, ...about, messages: messages(ctx) });
  const reply = await new Promise<Reply>((resolve) => {
    const options = { cwd: ctx.cwd, timeout: TIMEOUT_MS, maxBuffer: 64 << 20 };
    const child = execFile(COMMAND[0], COMMAND.slice(1), options, (error, stdout) => {
      try {
        if (error) throw error;
        const parsed = stdout.trim() ? JSON.parse(stdout) : {};
        // A jev that could not read its own flags answers in another agent's words.
        resolve({ note: parsed.systemMessage, ...parsed });
      } catch (cause) {
        resolve({ note: `jev guard: this call was not checked: ${cause}` });
      }
    });
    // The callback above reports a jev that has gone away.
    child.stdin?.on("error", () => {}).end(input);
  });
  if (reply.note && ctx.hasUI) ctx.ui.notify(reply.note, "warning");
  else if (reply.note) console.error(reply.note);
  return reply;
}

export default function (pi: ExtensionAPI) {
  // pi cannot add to a call before it runs, so a warning waits for the result.
  const warnings = new Map<string, string>();
  // What each file held before a call wrote it afresh.
  const originals = new Map<string, string>();

  pi.on("before_agent_start", async (event, ctx) => {
    const prompt = "prompt" in event ? event.prompt : undefined;
    const { context } = await consult({ type: event.type, prompt }, ctx);
    return context ? { message: { customType: "jev-guard", content: context, display: false } } : undefined;
  });

  pi.on("tool_call", async ({ type, toolName, toolCallId, parentToolCallId, input }, ctx) => {
    const { deny, ask, context } = await consult({ type, toolName, parentToolCallId, input }, ctx);
    if (deny) return { block: true, reason: deny };
    if (ask && !(ctx.hasUI && (await ctx.ui.confirm("Run this call?", ask)))) return { block: true, reason: ask };
    if (context) warnings.set(toolCallId, context);
    if (toolName === "write" && "path" in input) {
      originals.set(toolCallId, await readFile(resolvePath(ctx.cwd, String(input.path)), "utf8").catch(() => ""));
    }
    return undefined;
  });

  pi.on("tool_result", async (event, ctx) => {
    const { type, toolName, toolCallId, parentToolCallId, input, isError, details, structuredContent } = event;
    const texts = event.content.filter((block) => block.type === "text");
    const result = { isError, details, content: texts, replaced: originals.get(toolCallId) };
    const { output, context } = await consult({ type, toolName, parentToolCallId, input, ...result }, ctx);
    const added = [warnings.get(toolCallId), context].filter((text) => text !== undefined);
    warnings.delete(toolCallId);
    originals.delete(toolCallId);
    // The result of a call that a script made is read by that script, and not by the model.
    if (parentToolCallId || (!output && added.length === 0)) return undefined;
    const block = (text: string) => ({ type: "text" as const, text });
    const content = output ? [block(output), ...event.content.filter(({ type }) => type !== "text")] : event.content;
    return { content: [...content, ...added.map(block)], structuredContent };
  });

  pi.on("agent_before_settle", async (event, ctx) => {
    if (event.outcome !== "completed") return undefined;
    const { sendBack } = await consult({ type: event.type }, ctx);
    if (!sendBack) return undefined;
    const entry = { type: "custom_message" as const, customType: "jev-guard", content: sendBack, display: true };
    return { entries: [...event.entries, entry], continue: true };
  });
}
