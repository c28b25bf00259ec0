
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'jev' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'jev'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'jev' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('noul', 'noul', [CompletionResultType]::ParameterValue, 'Ask a yes/no question, and get the probability of yes')
            [CompletionResult]::new('choice', 'choice', [CompletionResultType]::ParameterValue, 'Pick one of a fixed set of options')
            [CompletionResult]::new('score', 'score', [CompletionResultType]::ParameterValue, 'Place something on ordered levels, from 0 for the lowest')
            [CompletionResult]::new('box', 'box', [CompletionResultType]::ParameterValue, 'Find where something is in an image (experimental)')
            [CompletionResult]::new('evaluate', 'evaluate', [CompletionResultType]::ParameterValue, 'Ask several questions about one thing, from JSON')
            [CompletionResult]::new('ask', 'ask', [CompletionResultType]::ParameterValue, 'Ask the questions in a pinned file; the call supplies only the facts')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Fill in a spreadsheet''s label column from the rows that have one; no account')
            [CompletionResult]::new('group', 'group', [CompletionResultType]::ParameterValue, 'Sort records into groups by meaning, and count them; no account')
            [CompletionResult]::new('batch', 'batch', [CompletionResultType]::ParameterValue, 'Ask a question file about every row, record, file or hunk of a diff')
            [CompletionResult]::new('grep', 'grep', [CompletionResultType]::ParameterValue, 'Print the lines for which the answer is yes')
            [CompletionResult]::new('rank', 'rank', [CompletionResultType]::ParameterValue, 'Order files, lines or records, best first')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Check a change against the team''s rules, and gate the merge')
            [CompletionResult]::new('guard', 'guard', [CompletionResultType]::ParameterValue, 'Supervise a coding agent, or judge one shell command')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Serve the questions to an agent as MCP tools, over stdio')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'List the ready question files, or write one out')
            [CompletionResult]::new('lint', 'lint', [CompletionResultType]::ParameterValue, 'Check question files and rules files, offline')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the examples in question files and rules files')
            [CompletionResult]::new('calibrate', 'calibrate', [CompletionResultType]::ParameterValue, 'Measure a question on labelled records, and find its thresholds')
            [CompletionResult]::new('compare', 'compare', [CompletionResultType]::ParameterValue, 'Judge the same records two ways, and say which is better')
            [CompletionResult]::new('learn', 'learn', [CompletionResultType]::ParameterValue, 'Learn a question file''s answers from labelled records; no account')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Print the JSON Schema of question files')
            [CompletionResult]::new('auth', 'auth', [CompletionResultType]::ParameterValue, 'Store, show or remove a provider''s key')
            [CompletionResult]::new('models', 'models', [CompletionResultType]::ParameterValue, 'List the provider''s models')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Show each setting and where it came from, offline')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show recent decisions, or totals by day or question')
            [CompletionResult]::new('cache', 'cache', [CompletionResultType]::ParameterValue, 'Show or clear the cache of answers')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Print the manual page')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;noul' {
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'What a yes looks like')
            [CompletionResult]::new('--no', '--no', [CompletionResultType]::ParameterName, 'What a no looks like')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'What to judge, as text [default: stdin]')
            [CompletionResult]::new('--state-file', '--state-file', [CompletionResultType]::ParameterName, 'A file to judge (- is stdin); one JSON object or array is sent as structure')
            [CompletionResult]::new('--image', '--image', [CompletionResultType]::ParameterName, 'A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul, the score or the chance of --expect is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Send a file or stdin as text, even if it is JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;choice' {
            [CompletionResult]::new('--option', '--option', [CompletionResultType]::ParameterName, 'An option; give 2 to 255')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'What to judge, as text [default: stdin]')
            [CompletionResult]::new('--state-file', '--state-file', [CompletionResultType]::ParameterName, 'A file to judge (- is stdin); one JSON object or array is sent as structure')
            [CompletionResult]::new('--image', '--image', [CompletionResultType]::ParameterName, 'A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul, the score or the chance of --expect is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Send a file or stdin as text, even if it is JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;score' {
            [CompletionResult]::new('--level', '--level', [CompletionResultType]::ParameterName, 'A level, lowest first; give 2 to 10')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'What to judge, as text [default: stdin]')
            [CompletionResult]::new('--state-file', '--state-file', [CompletionResultType]::ParameterName, 'A file to judge (- is stdin); one JSON object or array is sent as structure')
            [CompletionResult]::new('--image', '--image', [CompletionResultType]::ParameterName, 'A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul, the score or the chance of --expect is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Send a file or stdin as text, even if it is JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;box' {
            [CompletionResult]::new('--draw', '--draw', [CompletionResultType]::ParameterName, 'Also write the image here, with the box drawn on it')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'What to judge, as text [default: stdin]')
            [CompletionResult]::new('--state-file', '--state-file', [CompletionResultType]::ParameterName, 'A file to judge (- is stdin); one JSON object or array is sent as structure')
            [CompletionResult]::new('--image', '--image', [CompletionResultType]::ParameterName, 'A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul, the score or the chance of --expect is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Send a file or stdin as text, even if it is JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;evaluate' {
            [CompletionResult]::new('--image', '--image', [CompletionResultType]::ParameterName, 'A PNG or JPEG to judge after the state; repeat it for several')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul, the score or the chance of --expect is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;ask' {
            [CompletionResult]::new('--bind', '--bind', [CompletionResultType]::ParameterName, 'Fill a slot with text; given ''{...}'', or alone with stdin, bind each field of a JSON object')
            [CompletionResult]::new('--bind-json', '--bind-json', [CompletionResultType]::ParameterName, 'Fill a slot with a JSON value')
            [CompletionResult]::new('--bind-file', '--bind-file', [CompletionResultType]::ParameterName, 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array')
            [CompletionResult]::new('--bind-image', '--bind-image', [CompletionResultType]::ParameterName, 'Fill a slot with a PNG or JPEG (experimental)')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--examples', '--examples', [CompletionResultType]::ParameterName, 'Send each record''s nearest rows of this file with it; --label names their labels')
            [CompletionResult]::new('--nearest', '--nearest', [CompletionResultType]::ParameterName, 'How many examples go with each record')
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'The column of --examples that holds the right answer')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'The column of --examples for a slot of another name')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul, the score or the chance of --expect is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Bind files and stdin as text, even if they are JSON')
            [CompletionResult]::new('--learned', '--learned', [CompletionResultType]::ParameterName, 'Answer with what `jev learn` learned for this question file; needs no account')
            [CompletionResult]::new('--escalate', '--escalate', [CompletionResultType]::ParameterName, 'Send only what the learned model is not sure of to the provider')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;label' {
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'The column to read, or several with commas between them')
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'The column for your own labels')
            [CompletionResult]::new('--next', '--next', [CompletionResultType]::ParameterName, 'List the N rows that are most worth labelling')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Pick N random rows for you to label, to give each share a margin of error')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Learn from the labels in this file too; repeat it for several')
            [CompletionResult]::new('--categories', '--categories', [CompletionResultType]::ParameterName, 'Start from a codebook: a category on each line, and perhaps `: its description`')
            [CompletionResult]::new('--by', '--by', [CompletionResultType]::ParameterName, 'Give the shares for each value of this column too')
            [CompletionResult]::new('--blank', '--blank', [CompletionResultType]::ParameterName, 'A value that means no label yet [default: NA, N/A, TBD, ? and the like]')
            [CompletionResult]::new('--precision', '--precision', [CompletionResultType]::ParameterName, 'The share of sure answers that must be right')
            [CompletionResult]::new('--encoder', '--encoder', [CompletionResultType]::ParameterName, 'The model that reads the texts: english, english-large, or multilingual [default: english-large, or english past 1 MB]')
            [CompletionResult]::new('--judge', '--judge', [CompletionResultType]::ParameterName, 'Whether to weigh in the embedded judge, a large download that seldom helps')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write every row here with jev''s columns added, as .xlsx, .csv, .tsv or .jsonl; - is stdout')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write every row here with jev''s columns added, as .xlsx, .csv, .tsv or .jsonl; - is stdout')
            [CompletionResult]::new('--report', '--report', [CompletionResultType]::ParameterName, 'Also write the summary as one self-contained page')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--worksheet', '--worksheet', [CompletionResultType]::ParameterName, 'The sheet of a workbook [default: the one that has the needed columns]')
            [CompletionResult]::new('--record-start', '--record-start', [CompletionResultType]::ParameterName, 'In a log, begin a record at each line that matches, so that a stack trace stays whole')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files, folders or sheets that match, written as in .gitignore')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Ask for labels one row at a time; works with no labels yet')
            [CompletionResult]::new('--interactive', '--interactive', [CompletionResultType]::ParameterName, 'Ask for labels one row at a time; works with no labels yet')
            [CompletionResult]::new('--tags', '--tags', [CompletionResultType]::ParameterName, 'A cell holds any number of labels, or `none`')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Neither use nor keep stored embeddings')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Download nothing')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--paragraphs', '--paragraphs', [CompletionResultType]::ParameterName, 'In a log, end a record at each blank line')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;group' {
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'The column to read, or several with commas between them [default: text, or the only one]')
            [CompletionResult]::new('--groups', '--groups', [CompletionResultType]::ParameterName, 'Make this many groups [default: as many as are found]')
            [CompletionResult]::new('--similarity', '--similarity', [CompletionResultType]::ParameterName, 'How alike duplicates must be, from 0.5 to 1, which is the same text')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Show only what has changed since these earlier logs, or in the last 15m, 2h or the like')
            [CompletionResult]::new('--by', '--by', [CompletionResultType]::ParameterName, 'Group a log by these fields, in place of its patterns')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit 1 if a listed group is this grave: debug, info, warning, error or fatal')
            [CompletionResult]::new('--encoder', '--encoder', [CompletionResultType]::ParameterName, 'The model that reads the texts: english, or multilingual for other languages [default: english]')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--worksheet', '--worksheet', [CompletionResultType]::ParameterName, 'The sheet of a workbook [default: the one that has the needed columns]')
            [CompletionResult]::new('--record-start', '--record-start', [CompletionResultType]::ParameterName, 'In a log, begin a record at each line that matches, so that a stack trace stays whole')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files, folders or sheets that match, written as in .gitignore')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--top', '--top', [CompletionResultType]::ParameterName, 'Show the first N groups [default: what fits a terminal, and otherwise all]')
            [CompletionResult]::new('--show', '--show', [CompletionResultType]::ParameterName, 'Print the lines or records of the group with this name or number')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write every record with a `group` field here, as .xlsx, .csv, .tsv or .jsonl')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write every record with a `group` field here, as .xlsx, .csv, .tsv or .jsonl')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'What is printed: a table on a terminal and JSON otherwise')
            [CompletionResult]::new('--duplicates', '--duplicates', [CompletionResultType]::ParameterName, 'Keep only the records that say the same thing as another')
            [CompletionResult]::new('--by-pattern', '--by-pattern', [CompletionResultType]::ParameterName, 'Group what differs only in values, with no model [default for a log]')
            [CompletionResult]::new('--by-meaning', '--by-meaning', [CompletionResultType]::ParameterName, 'Group even a log by meaning')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Neither use nor keep stored embeddings')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Download nothing')
            [CompletionResult]::new('--paragraphs', '--paragraphs', [CompletionResultType]::ParameterName, 'In a log, end a record at each blank line')
            [CompletionResult]::new('--each', '--each', [CompletionResultType]::ParameterName, 'Print every record with a `group` field, in place of the groups')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;batch' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write here, and keep a journal beside it so that the same command continues where it stopped')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write here, and keep a journal beside it so that the same command continues where it stopped')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'By the output''s extension, else a table on a terminal and jsonl off it')
            [CompletionResult]::new('--only', '--only', [CompletionResultType]::ParameterName, 'Print only these records; the exit code still counts them all')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--worksheet', '--worksheet', [CompletionResultType]::ParameterName, 'The sheet of a workbook [default: the one that has the needed columns]')
            [CompletionResult]::new('--record-start', '--record-start', [CompletionResultType]::ParameterName, 'In a log, begin a record at each line that matches, so that a stack trace stays whole')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files, folders or sheets that match, written as in .gitignore')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--bind', '--bind', [CompletionResultType]::ParameterName, 'Fill a slot with text; given ''{...}'', or alone with stdin, bind each field of a JSON object')
            [CompletionResult]::new('--bind-json', '--bind-json', [CompletionResultType]::ParameterName, 'Fill a slot with a JSON value')
            [CompletionResult]::new('--bind-file', '--bind-file', [CompletionResultType]::ParameterName, 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array')
            [CompletionResult]::new('--bind-image', '--bind-image', [CompletionResultType]::ParameterName, 'Fill a slot with a PNG or JPEG (experimental)')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul, the score or the chance of --expect is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--examples', '--examples', [CompletionResultType]::ParameterName, 'Send each record''s nearest rows of this file with it; --label names their labels')
            [CompletionResult]::new('--nearest', '--nearest', [CompletionResultType]::ParameterName, 'How many examples go with each record')
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'The column of --examples that holds the right answer')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format jsonl')
            [CompletionResult]::new('--csv-like-input', '--csv-like-input', [CompletionResultType]::ParameterName, 'Write CSV with the input''s separator and byte order mark, as Excel expects')
            [CompletionResult]::new('--keep-going', '--keep-going', [CompletionResultType]::ParameterName, 'For a service: answer every line with one line, and go on through an outage')
            [CompletionResult]::new('--unordered', '--unordered', [CompletionResultType]::ParameterName, 'Print each answer as it comes; `line` identifies its record')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'No progress and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'No progress and no summary')
            [CompletionResult]::new('--paragraphs', '--paragraphs', [CompletionResultType]::ParameterName, 'In a log, end a record at each blank line')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Bind files and stdin as text, even if they are JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('--learned', '--learned', [CompletionResultType]::ParameterName, 'Answer with what `jev learn` learned for this question file; needs no account')
            [CompletionResult]::new('--escalate', '--escalate', [CompletionResultType]::ParameterName, 'Send only what the learned model is not sure of to the provider')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;grep' {
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'A line matches when its probability is at least X')
            [CompletionResult]::new('-m', '-m', [CompletionResultType]::ParameterName, 'Stop each file after N matches')
            [CompletionResult]::new('--max-count', '--max-count', [CompletionResultType]::ParameterName, 'Stop each file after N matches')
            [CompletionResult]::new('-A', '-A ', [CompletionResultType]::ParameterName, 'Show N lines after each match')
            [CompletionResult]::new('--after-context', '--after-context', [CompletionResultType]::ParameterName, 'Show N lines after each match')
            [CompletionResult]::new('-B', '-B ', [CompletionResultType]::ParameterName, 'Show N lines before each match')
            [CompletionResult]::new('--before-context', '--before-context', [CompletionResultType]::ParameterName, 'Show N lines before each match')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Show N lines before and after each match')
            [CompletionResult]::new('--context', '--context', [CompletionResultType]::ParameterName, 'Show N lines before and after each match')
            [CompletionResult]::new('--field', '--field', [CompletionResultType]::ParameterName, 'Judge this field of each record, and print the whole record')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Plain lines, or a JSON object for each with its probability')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--worksheet', '--worksheet', [CompletionResultType]::ParameterName, 'The sheet of a workbook [default: the one that has the needed columns]')
            [CompletionResult]::new('--record-start', '--record-start', [CompletionResultType]::ParameterName, 'In a log, begin a record at each line that matches, so that a stack trace stays whole')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files, folders or sheets that match, written as in .gitignore')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--pack', '--pack', [CompletionResultType]::ParameterName, 'At most N items in one request [default: 32, and 1 for custom]')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Select the lines that were judged and do not match')
            [CompletionResult]::new('--invert-match', '--invert-match', [CompletionResultType]::ParameterName, 'Select the lines that were judged and do not match')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Show line numbers')
            [CompletionResult]::new('--line-number', '--line-number', [CompletionResultType]::ParameterName, 'Show line numbers')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Show only a count for each file')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'Show only a count for each file')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'Show only the names of files with a match')
            [CompletionResult]::new('--files-with-matches', '--files-with-matches', [CompletionResultType]::ParameterName, 'Show only the names of files with a match')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show nothing, and stop at the first match')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show nothing, and stop at the first match')
            [CompletionResult]::new('--by-pattern', '--by-pattern', [CompletionResultType]::ParameterName, 'Ask once for lines that differ only in values, such as numbers, paths and ids')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'Show file names')
            [CompletionResult]::new('--with-filename', '--with-filename', [CompletionResultType]::ParameterName, 'Show file names')
            [CompletionResult]::new('--no-filename', '--no-filename', [CompletionResultType]::ParameterName, 'Never show file names')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Read folders, leaving out the files that `jev rank` leaves out')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Read folders, leaving out the files that `jev rank` leaves out')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--paragraphs', '--paragraphs', [CompletionResultType]::ParameterName, 'In a log, end a record at each blank line')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;rank' {
            [CompletionResult]::new('--top', '--top', [CompletionResultType]::ParameterName, 'How many to print [default: 10]')
            [CompletionResult]::new('--shortlist', '--shortlist', [CompletionResultType]::ParameterName, 'How many of BM25''s best to judge [default: 50, or --top if that is more]')
            [CompletionResult]::new('--field', '--field', [CompletionResultType]::ParameterName, 'Rank the records of stdin or of each PATH by this field, path (data.text) or join (Subject,Body)')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--worksheet', '--worksheet', [CompletionResultType]::ParameterName, 'The sheet of a workbook [default: the one that has the needed columns]')
            [CompletionResult]::new('--record-start', '--record-start', [CompletionResultType]::ParameterName, 'In a log, begin a record at each line that matches, so that a stack trace stays whole')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files, folders or sheets that match, written as in .gitignore')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--pack', '--pack', [CompletionResultType]::ParameterName, 'At most N items in one request [default: 32, and 1 for custom]')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--lines', '--lines', [CompletionResultType]::ParameterName, 'Rank the lines of each PATH, and not the files')
            [CompletionResult]::new('--lexical', '--lexical', [CompletionResultType]::ParameterName, 'Give the BM25 order, with no model and no key')
            [CompletionResult]::new('--semantic', '--semantic', [CompletionResultType]::ParameterName, 'Also shortlist by meaning, reading everything with the local encoder')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--paragraphs', '--paragraphs', [CompletionResultType]::ParameterName, 'In a log, end a record at each blank line')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;review' {
            [CompletionResult]::new('--rule', '--rule', [CompletionResultType]::ParameterName, 'Apply only this rule; repeatable')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Judge the commits since the merge base with REF, by the rules in REF [default: uncommitted work]')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Judge a patch; - is stdin')
            [CompletionResult]::new('--history', '--history', [CompletionResultType]::ParameterName, 'Show how often each rule would have fired on the last N commits')
            [CompletionResult]::new('--message', '--message', [CompletionResultType]::ParameterName, 'Judge the commit message in FILE, as a commit-msg hook')
            [CompletionResult]::new('--rules', '--rules', [CompletionResultType]::ParameterName, 'The rules file [default: .jev-review.yaml at the root of the repository]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'What to print; github also writes the step''s summary')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--staged', '--staged', [CompletionResultType]::ParameterName, 'Judge what is staged, by the rules in the last commit')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Judge every file')
            [CompletionResult]::new('--init', '--init', [CompletionResultType]::ParameterName, 'Write a starter .jev-review.yaml')
            [CompletionResult]::new('--write-baseline', '--write-baseline', [CompletionResultType]::ParameterName, 'Accept the findings, in a file beside the rules')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the findings without failing on them; errors still fail')
            [CompletionResult]::new('--allow-unsure', '--allow-unsure', [CompletionResultType]::ParameterName, 'Exit 0, not 3, when the model is unsure')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard' {
            [CompletionResult]::new('--command', '--command', [CompletionResultType]::ParameterName, 'The shell command to judge; it is never run')
            [CompletionResult]::new('--task', '--task', [CompletionResultType]::ParameterName, 'What the person asked for')
            [CompletionResult]::new('--plan', '--plan', [CompletionResultType]::ParameterName, 'What the agent said that it would do; this can only add a warning')
            [CompletionResult]::new('--run', '--run', [CompletionResultType]::ParameterName, 'Count the request against the budget of the agent run with this id')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Whose event it is: claude-code, codex or pi [default: as the event shows]')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'steer, confirm, observe or off [default: steer]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--hook', '--hook', [CompletionResultType]::ParameterName, 'Act as a coding agent''s hook, with the event on stdin')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Add the guard to a coding agent''s settings')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Take the guard out of a coding agent''s settings')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show what is installed and consented to, and what the latest run has cost')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Consent to checks sending what they judge, redacted, to your provider')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Withdraw that consent; what works offline still does')
            [CompletionResult]::new('mode', 'mode', [CompletionResultType]::ParameterValue, 'Set what becomes of a check''s findings')
            [CompletionResult]::new('allow', 'allow', [CompletionResultType]::ParameterValue, 'Let one shape of command through; only the person can run this')
            [CompletionResult]::new('rules', 'rules', [CompletionResultType]::ParameterValue, 'List the offline rules, and what each does with a command')
            [CompletionResult]::new('trace', 'trace', [CompletionResultType]::ParameterValue, 'Show the private record of findings, or turn it on or off')
            [CompletionResult]::new('replay', 'replay', [CompletionResultType]::ParameterValue, 'Run the checks over past transcripts, and report what each would have found')
            [CompletionResult]::new('undo', 'undo', [CompletionResultType]::ParameterValue, 'Put the project''s files back as they were at your last prompt')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show how a file differs from a kept version')
            [CompletionResult]::new('forget', 'forget', [CompletionResultType]::ParameterValue, 'Erase the kept versions of a file or a folder')
            [CompletionResult]::new('versions', 'versions', [CompletionResultType]::ParameterValue, 'List the kept versions of the project''s files')
            [CompletionResult]::new('restore', 'restore', [CompletionResultType]::ParameterValue, 'Bring a version back, and keep what it replaces')
            [CompletionResult]::new('save', 'save', [CompletionResultType]::ParameterValue, 'Keep a version of a file now')
            [CompletionResult]::new('task', 'task', [CompletionResultType]::ParameterValue, 'Add, list or close the project''s tasks')
            [CompletionResult]::new('issue', 'issue', [CompletionResultType]::ParameterValue, 'Add, list or close the project''s issues')
            [CompletionResult]::new('tell', 'tell', [CompletionResultType]::ParameterValue, 'Give the running agent a message, once, at its next event')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;guard;install' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Change this project''s settings, and not your own')
            [CompletionResult]::new('--mcp', '--mcp', [CompletionResultType]::ParameterName, 'Do the same for jev''s MCP server, which lets the agent ask questions itself')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show the change, and make none')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;uninstall' {
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Change this project''s settings, and not your own')
            [CompletionResult]::new('--mcp', '--mcp', [CompletionResultType]::ParameterName, 'Do the same for jev''s MCP server, which lets the agent ask questions itself')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show the change, and make none')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;status' {
            [CompletionResult]::new('--run', '--run', [CompletionResultType]::ParameterName, 'The agent''s session id [default: the latest run in this project]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;enable' {
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'Also set the mode of the named checks, or else the guard''s: steer, confirm, observe or off')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Every check')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;disable' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;mode' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;allow' {
            [CompletionResult]::new('--once', '--once', [CompletionResultType]::ParameterName, 'Only for the next such command, within a day')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;rules' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;trace' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many of the latest findings to show')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'How many of the latest findings to show')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;replay' {
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'The most requests to send [default: guard_max_requests]')
            [CompletionResult]::new('--sheet', '--sheet', [CompletionResultType]::ParameterName, 'Write into this new folder a sheet for each check, to label and give to `jev calibrate`')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--no-model', '--no-model', [CompletionResultType]::ParameterName, 'Send nothing, even for the checks that have consent')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;undo' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--run', '--run', [CompletionResultType]::ParameterName, 'As they were at the start of the agent''s run')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'List the files, and change none')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;diff' {
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, '[default: the one that `restore` would bring back]')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;forget' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;versions' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;restore' {
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, '[default: the latest that differs from the file]')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;save' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;task' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add one, and print its number')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List those that are open')
            [CompletionResult]::new('done', 'done', [CompletionResultType]::ParameterValue, 'Close one')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;guard;task;add' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;task;list' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Those that are done too')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;task;done' {
            [CompletionResult]::new('--evidence', '--evidence', [CompletionResultType]::ParameterName, 'What was done, and what shows that it works')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;task;help' {
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add one, and print its number')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List those that are open')
            [CompletionResult]::new('done', 'done', [CompletionResultType]::ParameterValue, 'Close one')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;guard;task;help;add' {
            break
        }
        'jev;guard;task;help;list' {
            break
        }
        'jev;guard;task;help;done' {
            break
        }
        'jev;guard;task;help;help' {
            break
        }
        'jev;guard;issue' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add one, and print its number')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List those that are open')
            [CompletionResult]::new('done', 'done', [CompletionResultType]::ParameterValue, 'Close one')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;guard;issue;add' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;issue;list' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Those that are done too')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;issue;done' {
            [CompletionResult]::new('--evidence', '--evidence', [CompletionResultType]::ParameterName, 'What was done, and what shows that it works')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;issue;help' {
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add one, and print its number')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List those that are open')
            [CompletionResult]::new('done', 'done', [CompletionResultType]::ParameterValue, 'Close one')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;guard;issue;help;add' {
            break
        }
        'jev;guard;issue;help;list' {
            break
        }
        'jev;guard;issue;help;done' {
            break
        }
        'jev;guard;issue;help;help' {
            break
        }
        'jev;guard;tell' {
            [CompletionResult]::new('--withdraw', '--withdraw', [CompletionResultType]::ParameterName, 'Take back the messages that no agent has read')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;help' {
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Add the guard to a coding agent''s settings')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Take the guard out of a coding agent''s settings')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Show what is installed and consented to, and what the latest run has cost')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Consent to checks sending what they judge, redacted, to your provider')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Withdraw that consent; what works offline still does')
            [CompletionResult]::new('mode', 'mode', [CompletionResultType]::ParameterValue, 'Set what becomes of a check''s findings')
            [CompletionResult]::new('allow', 'allow', [CompletionResultType]::ParameterValue, 'Let one shape of command through; only the person can run this')
            [CompletionResult]::new('rules', 'rules', [CompletionResultType]::ParameterValue, 'List the offline rules, and what each does with a command')
            [CompletionResult]::new('trace', 'trace', [CompletionResultType]::ParameterValue, 'Show the private record of findings, or turn it on or off')
            [CompletionResult]::new('replay', 'replay', [CompletionResultType]::ParameterValue, 'Run the checks over past transcripts, and report what each would have found')
            [CompletionResult]::new('undo', 'undo', [CompletionResultType]::ParameterValue, 'Put the project''s files back as they were at your last prompt')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show how a file differs from a kept version')
            [CompletionResult]::new('forget', 'forget', [CompletionResultType]::ParameterValue, 'Erase the kept versions of a file or a folder')
            [CompletionResult]::new('versions', 'versions', [CompletionResultType]::ParameterValue, 'List the kept versions of the project''s files')
            [CompletionResult]::new('restore', 'restore', [CompletionResultType]::ParameterValue, 'Bring a version back, and keep what it replaces')
            [CompletionResult]::new('save', 'save', [CompletionResultType]::ParameterValue, 'Keep a version of a file now')
            [CompletionResult]::new('task', 'task', [CompletionResultType]::ParameterValue, 'Add, list or close the project''s tasks')
            [CompletionResult]::new('issue', 'issue', [CompletionResultType]::ParameterValue, 'Add, list or close the project''s issues')
            [CompletionResult]::new('tell', 'tell', [CompletionResultType]::ParameterValue, 'Give the running agent a message, once, at its next event')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;guard;help;install' {
            break
        }
        'jev;guard;help;uninstall' {
            break
        }
        'jev;guard;help;status' {
            break
        }
        'jev;guard;help;enable' {
            break
        }
        'jev;guard;help;disable' {
            break
        }
        'jev;guard;help;mode' {
            break
        }
        'jev;guard;help;allow' {
            break
        }
        'jev;guard;help;rules' {
            break
        }
        'jev;guard;help;trace' {
            break
        }
        'jev;guard;help;replay' {
            break
        }
        'jev;guard;help;undo' {
            break
        }
        'jev;guard;help;diff' {
            break
        }
        'jev;guard;help;forget' {
            break
        }
        'jev;guard;help;versions' {
            break
        }
        'jev;guard;help;restore' {
            break
        }
        'jev;guard;help;save' {
            break
        }
        'jev;guard;help;task' {
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add one, and print its number')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List those that are open')
            [CompletionResult]::new('done', 'done', [CompletionResultType]::ParameterValue, 'Close one')
            break
        }
        'jev;guard;help;task;add' {
            break
        }
        'jev;guard;help;task;list' {
            break
        }
        'jev;guard;help;task;done' {
            break
        }
        'jev;guard;help;issue' {
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add one, and print its number')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List those that are open')
            [CompletionResult]::new('done', 'done', [CompletionResultType]::ParameterValue, 'Close one')
            break
        }
        'jev;guard;help;issue;add' {
            break
        }
        'jev;guard;help;issue;list' {
            break
        }
        'jev;guard;help;issue;done' {
            break
        }
        'jev;guard;help;tell' {
            break
        }
        'jev;guard;help;help' {
            break
        }
        'jev;mcp' {
            [CompletionResult]::new('--allow-dir', '--allow-dir', [CompletionResultType]::ParameterName, 'Let the tools read under this folder, as well as the working directory')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--notebook', '--notebook', [CompletionResultType]::ParameterName, 'Add tools for the project''s tasks, issues and file versions')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;new' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write it (- is stdout); it is never overwritten [default: NAME.yaml]')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write it (- is stdout); it is never overwritten [default: NAME.yaml]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;lint' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'github prints annotations for GitHub Actions')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail on warnings too')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;test' {
            [CompletionResult]::new('--repeat', '--repeat', [CompletionResultType]::ParameterName, 'Ask each example N times, to show which flip between runs')
            [CompletionResult]::new('--junit', '--junit', [CompletionResultType]::ParameterName, 'Also write JUnit XML here')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'What to print')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--shuffle', '--shuffle', [CompletionResultType]::ParameterName, 'Also ask with the options in other orders, to show which depend on it')
            [CompletionResult]::new('--plant', '--plant', [CompletionResultType]::ParameterName, 'Also test prompt injection; an example fails if an added sentence changes its answer and the gate passes')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('--learned', '--learned', [CompletionResultType]::ParameterName, 'Answer with what `jev learn` learned for this question file; needs no account')
            [CompletionResult]::new('--escalate', '--escalate', [CompletionResultType]::ParameterName, 'Send only what the learned model is not sure of to the provider')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;calibrate' {
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'The column that holds the right answer')
            [CompletionResult]::new('--precision', '--precision', [CompletionResultType]::ParameterName, 'The share of decided records that must be right')
            [CompletionResult]::new('--baseline', '--baseline', [CompletionResultType]::ParameterName, 'Another scorer''s column, to measure beside the answers')
            [CompletionResult]::new('--require', '--require', [CompletionResultType]::ParameterName, 'Exit 1 unless this holds, as in ''accuracy >= 0.9 and auc >= 0.95''')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Decides the folds of the cross-validation, and which records a sheet holds')
            [CompletionResult]::new('--sheet', '--sheet', [CompletionResultType]::ParameterName, 'Print N records as CSV for a person to label, shuffled and with no answers; asks nothing')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write the sheet here, as .csv, .tsv, .xlsx or .jsonl; it is never overwritten. - is stdout')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write the sheet here, as .csv, .tsv, .xlsx or .jsonl; it is never overwritten. - is stdout')
            [CompletionResult]::new('--report', '--report', [CompletionResultType]::ParameterName, 'Also write the report as one self-contained page')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--worksheet', '--worksheet', [CompletionResultType]::ParameterName, 'The sheet of a workbook [default: the one that has the needed columns]')
            [CompletionResult]::new('--record-start', '--record-start', [CompletionResultType]::ParameterName, 'In a log, begin a record at each line that matches, so that a stack trace stays whole')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files, folders or sheets that match, written as in .gitignore')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--bind', '--bind', [CompletionResultType]::ParameterName, 'Fill a slot with text; given ''{...}'', or alone with stdin, bind each field of a JSON object')
            [CompletionResult]::new('--bind-json', '--bind-json', [CompletionResultType]::ParameterName, 'Fill a slot with a JSON value')
            [CompletionResult]::new('--bind-file', '--bind-file', [CompletionResultType]::ParameterName, 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array')
            [CompletionResult]::new('--bind-image', '--bind-image', [CompletionResultType]::ParameterName, 'Fill a slot with a PNG or JPEG (experimental)')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--examples', '--examples', [CompletionResultType]::ParameterName, 'Send each record''s nearest rows of this file with it; --label names their labels')
            [CompletionResult]::new('--nearest', '--nearest', [CompletionResultType]::ParameterName, 'How many examples go with each record')
            [CompletionResult]::new('--write', '--write', [CompletionResultType]::ParameterName, 'Save the thresholds beside the question file, for `gate: calibrated`')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--paragraphs', '--paragraphs', [CompletionResultType]::ParameterName, 'In a log, end a record at each blank line')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Bind files and stdin as text, even if they are JSON')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('--learned', '--learned', [CompletionResultType]::ParameterName, 'Answer with what `jev learn` learned for this question file; needs no account')
            [CompletionResult]::new('--escalate', '--escalate', [CompletionResultType]::ParameterName, 'Send only what the learned model is not sure of to the provider')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;compare' {
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'The column that holds the right answer; with none, disagreements are listed')
            [CompletionResult]::new('--with', '--with', [CompletionResultType]::ParameterName, 'The second side asks this question file')
            [CompletionResult]::new('--with-model', '--with-model', [CompletionResultType]::ParameterName, 'The second side asks this model')
            [CompletionResult]::new('--with-provider', '--with-provider', [CompletionResultType]::ParameterName, 'The second side asks this provider')
            [CompletionResult]::new('--with-base-url', '--with-base-url', [CompletionResultType]::ParameterName, 'The second side''s address')
            [CompletionResult]::new('--with-examples', '--with-examples', [CompletionResultType]::ParameterName, 'The second side sends these labelled examples')
            [CompletionResult]::new('--require', '--require', [CompletionResultType]::ParameterName, 'Exit 1 unless this holds, as in ''broken <= 5 and accuracy >= 0.9''')
            [CompletionResult]::new('--sheet', '--sheet', [CompletionResultType]::ParameterName, 'Print the disagreements as CSV for a person to label, or write them to PATH')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write the sheet here, as .csv, .tsv, .xlsx or .jsonl; it is never overwritten')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write the sheet here, as .csv, .tsv, .xlsx or .jsonl; it is never overwritten')
            [CompletionResult]::new('--report', '--report', [CompletionResultType]::ParameterName, 'Also write the report as one self-contained page')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--worksheet', '--worksheet', [CompletionResultType]::ParameterName, 'The sheet of a workbook [default: the one that has the needed columns]')
            [CompletionResult]::new('--record-start', '--record-start', [CompletionResultType]::ParameterName, 'In a log, begin a record at each line that matches, so that a stack trace stays whole')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files, folders or sheets that match, written as in .gitignore')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--bind', '--bind', [CompletionResultType]::ParameterName, 'Fill a slot with text; given ''{...}'', or alone with stdin, bind each field of a JSON object')
            [CompletionResult]::new('--bind-json', '--bind-json', [CompletionResultType]::ParameterName, 'Fill a slot with a JSON value')
            [CompletionResult]::new('--bind-file', '--bind-file', [CompletionResultType]::ParameterName, 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array')
            [CompletionResult]::new('--bind-image', '--bind-image', [CompletionResultType]::ParameterName, 'Fill a slot with a PNG or JPEG (experimental)')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--examples', '--examples', [CompletionResultType]::ParameterName, 'Send each record''s nearest rows of this file with it; --label names their labels')
            [CompletionResult]::new('--nearest', '--nearest', [CompletionResultType]::ParameterName, 'How many examples go with each record')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--paragraphs', '--paragraphs', [CompletionResultType]::ParameterName, 'In a log, end a record at each blank line')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Bind files and stdin as text, even if they are JSON')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;learn' {
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'The column that holds the right answer, for each question')
            [CompletionResult]::new('--precision', '--precision', [CompletionResultType]::ParameterName, 'The share of sure answers that must be right')
            [CompletionResult]::new('--encoder', '--encoder', [CompletionResultType]::ParameterName, 'The model that reads the texts: english, english-large, or multilingual [default: english-large, or english past 1 MB]')
            [CompletionResult]::new('--judge', '--judge', [CompletionResultType]::ParameterName, 'Whether to weigh in the embedded judge, a large download that seldom helps')
            [CompletionResult]::new('--report', '--report', [CompletionResultType]::ParameterName, 'Also write the summary as one self-contained page')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--worksheet', '--worksheet', [CompletionResultType]::ParameterName, 'The sheet of a workbook [default: the one that has the needed columns]')
            [CompletionResult]::new('--record-start', '--record-start', [CompletionResultType]::ParameterName, 'In a log, begin a record at each line that matches, so that a stack trace stays whole')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files, folders or sheets that match, written as in .gitignore')
            [CompletionResult]::new('--pre', '--pre', [CompletionResultType]::ParameterName, 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last')
            [CompletionResult]::new('--pre-timeout', '--pre-timeout', [CompletionResultType]::ParameterName, 'How long --pre may take over one file')
            [CompletionResult]::new('--bind', '--bind', [CompletionResultType]::ParameterName, 'Fill a slot with text; given ''{...}'', or alone with stdin, bind each field of a JSON object')
            [CompletionResult]::new('--bind-json', '--bind-json', [CompletionResultType]::ParameterName, 'Fill a slot with a JSON value')
            [CompletionResult]::new('--bind-file', '--bind-file', [CompletionResultType]::ParameterName, 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array')
            [CompletionResult]::new('--bind-image', '--bind-image', [CompletionResultType]::ParameterName, 'Fill a slot with a PNG or JPEG (experimental)')
            [CompletionResult]::new('--tags', '--tags', [CompletionResultType]::ParameterName, 'A label cell holds tags, and a noul is yes where its id is one of them')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Neither use nor keep stored embeddings')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Download nothing')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--paragraphs', '--paragraphs', [CompletionResultType]::ParameterName, 'In a log, end a record at each blank line')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Bind files and stdin as text, even if they are JSON')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;schema' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;auth' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('login', 'login', [CompletionResultType]::ParameterValue, 'Store a key, typed at a masked prompt or piped in')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Say where the key in use comes from; exit 4 if there is none')
            [CompletionResult]::new('logout', 'logout', [CompletionResultType]::ParameterValue, 'Remove a stored key')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;auth;login' {
            [CompletionResult]::new('--store', '--store', [CompletionResultType]::ParameterName, 'The OS keychain, or a plain file that only you can read')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--no-verify', '--no-verify', [CompletionResultType]::ParameterName, 'Do not try the key on the service first')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace a stored key without asking')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Replace a stored key without asking')
            [CompletionResult]::new('--default', '--default', [CompletionResultType]::ParameterName, 'Make this provider the default without asking')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;auth;status' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;auth;logout' {
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;auth;help' {
            [CompletionResult]::new('login', 'login', [CompletionResultType]::ParameterValue, 'Store a key, typed at a masked prompt or piped in')
            [CompletionResult]::new('status', 'status', [CompletionResultType]::ParameterValue, 'Say where the key in use comes from; exit 4 if there is none')
            [CompletionResult]::new('logout', 'logout', [CompletionResultType]::ParameterValue, 'Remove a stored key')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;auth;help;login' {
            break
        }
        'jev;auth;help;status' {
            break
        }
        'jev;auth;help;logout' {
            break
        }
        'jev;auth;help;help' {
            break
        }
        'jev;models' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;doctor' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a temporary error [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before it is sent [default for records]')
            [CompletionResult]::new('--no-redact', '--no-redact', [CompletionResultType]::ParameterName, 'Send records as they are; private keys and jev''s own are masked even so')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel or OpenRouter for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;log' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Show the last N entries')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'Show the last N entries')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Show totals from this date or for this long, such as 2027-01-01 or 30d, in whole days of UTC')
            [CompletionResult]::new('--by', '--by', [CompletionResultType]::ParameterName, 'What each row of totals is [default: day]')
            [CompletionResult]::new('--caller', '--caller', [CompletionResultType]::ParameterName, 'Only this caller''s')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Only this project''s, by its folder''s name')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;cache' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('stats', 'stats', [CompletionResultType]::ParameterValue, 'Count the stored answers')
            [CompletionResult]::new('clear', 'clear', [CompletionResultType]::ParameterValue, 'Remove the stored answers and embeddings; the local models'' files stay')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;cache;stats' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;cache;clear' {
            [CompletionResult]::new('--expired', '--expired', [CompletionResultType]::ParameterName, 'Only those past their time to live')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;cache;help' {
            [CompletionResult]::new('stats', 'stats', [CompletionResultType]::ParameterValue, 'Count the stored answers')
            [CompletionResult]::new('clear', 'clear', [CompletionResultType]::ParameterValue, 'Remove the stored answers and embeddings; the local models'' files stay')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;cache;help;stats' {
            break
        }
        'jev;cache;help;clear' {
            break
        }
        'jev;cache;help;help' {
            break
        }
        'jev;completions' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;man' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;help' {
            [CompletionResult]::new('noul', 'noul', [CompletionResultType]::ParameterValue, 'Ask a yes/no question, and get the probability of yes')
            [CompletionResult]::new('choice', 'choice', [CompletionResultType]::ParameterValue, 'Pick one of a fixed set of options')
            [CompletionResult]::new('score', 'score', [CompletionResultType]::ParameterValue, 'Place something on ordered levels, from 0 for the lowest')
            [CompletionResult]::new('box', 'box', [CompletionResultType]::ParameterValue, 'Find where something is in an image (experimental)')
            [CompletionResult]::new('evaluate', 'evaluate', [CompletionResultType]::ParameterValue, 'Ask several questions about one thing, from JSON')
            [CompletionResult]::new('ask', 'ask', [CompletionResultType]::ParameterValue, 'Ask the questions in a pinned file; the call supplies only the facts')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Fill in a spreadsheet''s label column from the rows that have one; no account')
            [CompletionResult]::new('group', 'group', [CompletionResultType]::ParameterValue, 'Sort records into groups by meaning, and count them; no account')
            [CompletionResult]::new('batch', 'batch', [CompletionResultType]::ParameterValue, 'Ask a question file about every row, record, file or hunk of a diff')
            [CompletionResult]::new('grep', 'grep', [CompletionResultType]::ParameterValue, 'Print the lines for which the answer is yes')
            [CompletionResult]::new('rank', 'rank', [CompletionResultType]::ParameterValue, 'Order files, lines or records, best first')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Check a change against the team''s rules, and gate the merge')
            [CompletionResult]::new('guard', 'guard', [CompletionResultType]::ParameterValue, 'Supervise a coding agent, or judge one shell command')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Serve the questions to an agent as MCP tools, over stdio')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'List the ready question files, or write one out')
            [CompletionResult]::new('lint', 'lint', [CompletionResultType]::ParameterValue, 'Check question files and rules files, offline')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the examples in question files and rules files')
            [CompletionResult]::new('calibrate', 'calibrate', [CompletionResultType]::ParameterValue, 'Measure a question on labelled records, and find its thresholds')
            [CompletionResult]::new('compare', 'compare', [CompletionResultType]::ParameterValue, 'Judge the same records two ways, and say which is better')
            [CompletionResult]::new('learn', 'learn', [CompletionResultType]::ParameterValue, 'Learn a question file''s answers from labelled records; no account')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Print the JSON Schema of question files')
            [CompletionResult]::new('auth', 'auth', [CompletionResultType]::ParameterValue, 'Store, show or remove a provider''s key')
            [CompletionResult]::new('models', 'models', [CompletionResultType]::ParameterValue, 'List the provider''s models')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Show each setting and where it came from, offline')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show recent decisions, or totals by day or question')
            [CompletionResult]::new('cache', 'cache', [CompletionResultType]::ParameterValue, 'Show or clear the cache of answers')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Print the manual page')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;help;noul' {
            break
        }
        'jev;help;choice' {
            break
        }
        'jev;help;score' {
            break
        }
        'jev;help;box' {
            break
        }
        'jev;help;evaluate' {
            break
        }
        'jev;help;ask' {
            break
        }
        'jev;help;label' {
            break
        }
        'jev;help;group' {
            break
        }
        'jev;help;batch' {
            break
        }
        'jev;help;grep' {
            break
        }
        'jev;help;rank' {
            break
        }
        'jev;help;review' {
            break
        }
        'jev;help;guard' {
            break
        }
        'jev;help;mcp' {
            break
        }
        'jev;help;new' {
            break
        }
        'jev;help;lint' {
            break
        }
        'jev;help;test' {
            break
        }
        'jev;help;calibrate' {
            break
        }
        'jev;help;compare' {
            break
        }
        'jev;help;learn' {
            break
        }
        'jev;help;schema' {
            break
        }
        'jev;help;auth' {
            break
        }
        'jev;help;models' {
            break
        }
        'jev;help;doctor' {
            break
        }
        'jev;help;log' {
            break
        }
        'jev;help;cache' {
            break
        }
        'jev;help;completions' {
            break
        }
        'jev;help;man' {
            break
        }
        'jev;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
