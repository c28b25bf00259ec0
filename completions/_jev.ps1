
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
            [CompletionResult]::new('noul', 'noul', [CompletionResultType]::ParameterValue, 'The probability that the answer is yes')
            [CompletionResult]::new('choice', 'choice', [CompletionResultType]::ParameterValue, 'One of a fixed set of options')
            [CompletionResult]::new('score', 'score', [CompletionResultType]::ParameterValue, 'A position on ordered levels, from 0 for the lowest')
            [CompletionResult]::new('evaluate', 'evaluate', [CompletionResultType]::ParameterValue, 'Several questions over one state, from JSON')
            [CompletionResult]::new('ask', 'ask', [CompletionResultType]::ParameterValue, 'A pinned question file; the call supplies only the facts')
            [CompletionResult]::new('batch', 'batch', [CompletionResultType]::ParameterValue, 'A question file over every record of a file or stream')
            [CompletionResult]::new('grep', 'grep', [CompletionResultType]::ParameterValue, 'Lines for which the answer is yes')
            [CompletionResult]::new('rank', 'rank', [CompletionResultType]::ParameterValue, 'Files, lines or records, best first')
            [CompletionResult]::new('lint', 'lint', [CompletionResultType]::ParameterValue, 'Check question files, offline')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the examples in question files')
            [CompletionResult]::new('calibrate', 'calibrate', [CompletionResultType]::ParameterValue, 'Measure a question on labelled records, and find its thresholds')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'List the ready question files, or write one out')
            [CompletionResult]::new('auth', 'auth', [CompletionResultType]::ParameterValue, 'Store, show or remove a provider''s key')
            [CompletionResult]::new('models', 'models', [CompletionResultType]::ParameterValue, 'List the provider''s models')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Show each setting and where it came from, offline')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show recent decisions, with token totals')
            [CompletionResult]::new('cache', 'cache', [CompletionResultType]::ParameterValue, 'Show or clear the cache of answers')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Serve the questions as MCP tools over stdio')
            [CompletionResult]::new('guard', 'guard', [CompletionResultType]::ParameterValue, 'Judge an agent''s action against what the person asked')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Print the manual page')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Print the JSON Schema of question files')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;noul' {
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'What a yes looks like')
            [CompletionResult]::new('--no', '--no', [CompletionResultType]::ParameterName, 'What a no looks like')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'What to judge, as text [default: stdin]')
            [CompletionResult]::new('--state-file', '--state-file', [CompletionResultType]::ParameterName, 'A file to judge (- is stdin); one JSON object or array is sent as structure')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'When the gate is false and this is true, the verdict is unsure (exit 3)')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Send a file or stdin as text, even if it is JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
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
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'When the gate is false and this is true, the verdict is unsure (exit 3)')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Send a file or stdin as text, even if it is JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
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
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'When the gate is false and this is true, the verdict is unsure (exit 3)')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Send a file or stdin as text, even if it is JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;evaluate' {
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'When the gate is false and this is true, the verdict is unsure (exit 3)')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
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
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'When the gate is false and this is true, the verdict is unsure (exit 3)')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Bind files and stdin as text, even if they are JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;batch' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write here, and keep a journal beside it so that the same command continues where it stopped')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write here, and keep a journal beside it so that the same command continues where it stopped')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'By the output''s extension, else a table on a terminal and jsonl off it')
            [CompletionResult]::new('--only', '--only', [CompletionResultType]::ParameterName, 'Print only these records; the exit code still counts them all')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Fill a slot from a field of another name')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--bind', '--bind', [CompletionResultType]::ParameterName, 'Fill a slot with text; given ''{...}'', or alone with stdin, bind each field of a JSON object')
            [CompletionResult]::new('--bind-json', '--bind-json', [CompletionResultType]::ParameterName, 'Fill a slot with a JSON value')
            [CompletionResult]::new('--bind-file', '--bind-file', [CompletionResultType]::ParameterName, 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array')
            [CompletionResult]::new('--gate', '--gate', [CompletionResultType]::ParameterName, 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`')
            [CompletionResult]::new('--unsure', '--unsure', [CompletionResultType]::ParameterName, 'When the gate is false and this is true, the verdict is unsure (exit 3)')
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at least X')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Pass when the noul or score is at most X')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Pass when the choice is NAME; repeat it to accept several')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format jsonl')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'No progress and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'No progress and no summary')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Bind files and stdin as text, even if they are JSON')
            [CompletionResult]::new('--observe', '--observe', [CompletionResultType]::ParameterName, 'Report the verdict without failing on it; errors still fail')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;grep' {
            [CompletionResult]::new('--min', '--min', [CompletionResultType]::ParameterName, 'A line matches when its probability is at least X')
            [CompletionResult]::new('-m', '-m', [CompletionResultType]::ParameterName, 'Stop each file after N matches')
            [CompletionResult]::new('--max-count', '--max-count', [CompletionResultType]::ParameterName, 'Stop each file after N matches')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Plain lines, or a JSON object for each with its probability')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--pack', '--pack', [CompletionResultType]::ParameterName, 'At most N items in one request [default: 32, and 1 for custom]')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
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
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'Show file names')
            [CompletionResult]::new('--with-filename', '--with-filename', [CompletionResultType]::ParameterName, 'Show file names')
            [CompletionResult]::new('--no-filename', '--no-filename', [CompletionResultType]::ParameterName, 'Never show file names')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Read folders, leaving out the files that `jev rank` leaves out')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Read folders, leaving out the files that `jev rank` leaves out')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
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
            [CompletionResult]::new('--field', '--field', [CompletionResultType]::ParameterName, 'Rank the records of stdin or of each PATH by this field')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise; value is the bare answer')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--pack', '--pack', [CompletionResultType]::ParameterName, 'At most N items in one request [default: 32, and 1 for custom]')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--lines', '--lines', [CompletionResultType]::ParameterName, 'Rank the lines of each PATH, and not the files')
            [CompletionResult]::new('--lexical', '--lexical', [CompletionResultType]::ParameterName, 'Give the BM25 order, with no model and no key')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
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
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--shuffle', '--shuffle', [CompletionResultType]::ParameterName, 'Also ask with the options in other orders, to show which depend on it')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;calibrate' {
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'The column that holds the right answer')
            [CompletionResult]::new('--precision', '--precision', [CompletionResultType]::ParameterName, 'The share of decided records that must be right')
            [CompletionResult]::new('--baseline', '--baseline', [CompletionResultType]::ParameterName, 'Another scorer''s column, to set its AUC beside ours')
            [CompletionResult]::new('--require', '--require', [CompletionResultType]::ParameterName, 'Exit 1 unless this holds, as in ''accuracy >= 0.9 and auc >= 0.95''')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Decides which half a record is in, and which records a sheet holds')
            [CompletionResult]::new('--sheet', '--sheet', [CompletionResultType]::ParameterName, 'Print N records as CSV for a person to label, shuffled and with no answers; asks nothing')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write the sheet here; it is never overwritten')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write the sheet here; it is never overwritten')
            [CompletionResult]::new('--report', '--report', [CompletionResultType]::ParameterName, 'Also write the report as one self-contained page')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--input-format', '--input-format', [CompletionResultType]::ParameterName, 'How to read the input [default: by its extension; jsonl on stdin]')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Fill a slot from a field of another name')
            [CompletionResult]::new('--encoding', '--encoding', [CompletionResultType]::ParameterName, 'The input''s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]')
            [CompletionResult]::new('--bind', '--bind', [CompletionResultType]::ParameterName, 'Fill a slot with text; given ''{...}'', or alone with stdin, bind each field of a JSON object')
            [CompletionResult]::new('--bind-json', '--bind-json', [CompletionResultType]::ParameterName, 'Fill a slot with a JSON value')
            [CompletionResult]::new('--bind-file', '--bind-file', [CompletionResultType]::ParameterName, 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'At most N requests in flight')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'At most N requests a second [default: what the service allows]')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--write', '--write', [CompletionResultType]::ParameterName, 'Save the thresholds beside the question file, for `gate: calibrated`')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Bind files and stdin as text, even if they are JSON')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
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
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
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
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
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
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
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
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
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
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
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
            [CompletionResult]::new('clear', 'clear', [CompletionResultType]::ParameterValue, 'Remove the stored answers; the embedded judge''s files stay')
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
            [CompletionResult]::new('clear', 'clear', [CompletionResultType]::ParameterValue, 'Remove the stored answers; the embedded judge''s files stay')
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
        'jev;mcp' {
            [CompletionResult]::new('--allow-dir', '--allow-dir', [CompletionResultType]::ParameterName, 'Let `ask` and `rank` read under this folder, as well as the working directory')
            [CompletionResult]::new('--max-requests', '--max-requests', [CompletionResultType]::ParameterName, 'Send at most N requests, retries included')
            [CompletionResult]::new('--max-tokens', '--max-tokens', [CompletionResultType]::ParameterName, 'Stop before about N input tokens are spent')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard' {
            [CompletionResult]::new('--command', '--command', [CompletionResultType]::ParameterName, 'The shell command to judge; it is never run')
            [CompletionResult]::new('--task', '--task', [CompletionResultType]::ParameterName, 'What the person asked for')
            [CompletionResult]::new('--plan', '--plan', [CompletionResultType]::ParameterName, 'What the agent said that it would do; this can only add a warning')
            [CompletionResult]::new('--run', '--run', [CompletionResultType]::ParameterName, 'Count the request against the budget of the agent run with this id')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'steer, confirm, observe or off [default: steer]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A table on a terminal and JSON otherwise')
            [CompletionResult]::new('--provider', '--provider', [CompletionResultType]::ParameterName, 'Who answers [default: typesafe]')
            [CompletionResult]::new('--base-url', '--base-url', [CompletionResultType]::ParameterName, 'The service''s address')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'One deadline for connecting, retrying and reading [default: 30]')
            [CompletionResult]::new('--retries', '--retries', [CompletionResultType]::ParameterName, 'Retries after a passing fault [default: 2]')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to ask [default: the provider''s latest Jev]')
            [CompletionResult]::new('--cache-ttl', '--cache-ttl', [CompletionResultType]::ParameterName, 'Use the cache, with this time to live, such as 12h [default: 30d]')
            [CompletionResult]::new('--hook', '--hook', [CompletionResultType]::ParameterName, 'Act as a Claude Code PreToolUse hook, with the event on stdin')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Short for --format json')
            [CompletionResult]::new('--local', '--local', [CompletionResultType]::ParameterName, 'Use the embedded judge: no account, and no network after one download')
            [CompletionResult]::new('--long-context', '--long-context', [CompletionResultType]::ParameterName, 'Allow up to 262k tokens (slower, and less accurate)')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Mask what looks like a credential before the state leaves this machine')
            [CompletionResult]::new('--zero-retention', '--zero-retention', [CompletionResultType]::ParameterName, 'Ask Vercel''s gateway for zero data retention')
            [CompletionResult]::new('--cache', '--cache', [CompletionResultType]::ParameterName, 'Reuse stored answers, and store new ones')
            [CompletionResult]::new('--no-cache', '--no-cache', [CompletionResultType]::ParameterName, 'Leave the cache alone, even where it is on by default')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Answer only from the cache; a miss is exit 5')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show what would be sent; needs no key and sends nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Consent to sending actions and your recent messages, redacted, to your provider')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Withdraw that consent; the offline rules still apply')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;guard;enable' {
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'Also set the mode: steer, confirm, observe or off')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;disable' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;guard;help' {
            [CompletionResult]::new('enable', 'enable', [CompletionResultType]::ParameterValue, 'Consent to sending actions and your recent messages, redacted, to your provider')
            [CompletionResult]::new('disable', 'disable', [CompletionResultType]::ParameterValue, 'Withdraw that consent; the offline rules still apply')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jev;guard;help;enable' {
            break
        }
        'jev;guard;help;disable' {
            break
        }
        'jev;guard;help;help' {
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
        'jev;schema' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jev;help' {
            [CompletionResult]::new('noul', 'noul', [CompletionResultType]::ParameterValue, 'The probability that the answer is yes')
            [CompletionResult]::new('choice', 'choice', [CompletionResultType]::ParameterValue, 'One of a fixed set of options')
            [CompletionResult]::new('score', 'score', [CompletionResultType]::ParameterValue, 'A position on ordered levels, from 0 for the lowest')
            [CompletionResult]::new('evaluate', 'evaluate', [CompletionResultType]::ParameterValue, 'Several questions over one state, from JSON')
            [CompletionResult]::new('ask', 'ask', [CompletionResultType]::ParameterValue, 'A pinned question file; the call supplies only the facts')
            [CompletionResult]::new('batch', 'batch', [CompletionResultType]::ParameterValue, 'A question file over every record of a file or stream')
            [CompletionResult]::new('grep', 'grep', [CompletionResultType]::ParameterValue, 'Lines for which the answer is yes')
            [CompletionResult]::new('rank', 'rank', [CompletionResultType]::ParameterValue, 'Files, lines or records, best first')
            [CompletionResult]::new('lint', 'lint', [CompletionResultType]::ParameterValue, 'Check question files, offline')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the examples in question files')
            [CompletionResult]::new('calibrate', 'calibrate', [CompletionResultType]::ParameterValue, 'Measure a question on labelled records, and find its thresholds')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'List the ready question files, or write one out')
            [CompletionResult]::new('auth', 'auth', [CompletionResultType]::ParameterValue, 'Store, show or remove a provider''s key')
            [CompletionResult]::new('models', 'models', [CompletionResultType]::ParameterValue, 'List the provider''s models')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Show each setting and where it came from, offline')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show recent decisions, with token totals')
            [CompletionResult]::new('cache', 'cache', [CompletionResultType]::ParameterValue, 'Show or clear the cache of answers')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Serve the questions as MCP tools over stdio')
            [CompletionResult]::new('guard', 'guard', [CompletionResultType]::ParameterValue, 'Judge an agent''s action against what the person asked')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Print the manual page')
            [CompletionResult]::new('schema', 'schema', [CompletionResultType]::ParameterValue, 'Print the JSON Schema of question files')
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
        'jev;help;evaluate' {
            break
        }
        'jev;help;ask' {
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
        'jev;help;lint' {
            break
        }
        'jev;help;test' {
            break
        }
        'jev;help;calibrate' {
            break
        }
        'jev;help;new' {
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
        'jev;help;mcp' {
            break
        }
        'jev;help;guard' {
            break
        }
        'jev;help;completions' {
            break
        }
        'jev;help;man' {
            break
        }
        'jev;help;schema' {
            break
        }
        'jev;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
