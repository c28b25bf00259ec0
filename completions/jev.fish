# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_jev_global_optspecs
    string join \n h/help V/version
end

function __fish_jev_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_jev_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_jev_using_subcommand
    set -l cmd (__fish_jev_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c jev -n "__fish_jev_needs_command" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_needs_command" -s V -l version -d 'Print version'
complete -c jev -n "__fish_jev_needs_command" -f -a "noul" -d 'The probability that the answer is yes'
complete -c jev -n "__fish_jev_needs_command" -f -a "choice" -d 'One of a fixed set of options'
complete -c jev -n "__fish_jev_needs_command" -f -a "score" -d 'A position on ordered levels, from 0 for the lowest'
complete -c jev -n "__fish_jev_needs_command" -f -a "evaluate" -d 'Several questions over one state, from JSON'
complete -c jev -n "__fish_jev_needs_command" -f -a "ask" -d 'A pinned question file; the call supplies only the facts'
complete -c jev -n "__fish_jev_needs_command" -f -a "batch" -d 'A question file over every record of a file or stream'
complete -c jev -n "__fish_jev_needs_command" -f -a "grep" -d 'Lines for which the answer is yes'
complete -c jev -n "__fish_jev_needs_command" -f -a "rank" -d 'Files, lines or records, best first'
complete -c jev -n "__fish_jev_needs_command" -f -a "lint" -d 'Check question files, offline'
complete -c jev -n "__fish_jev_needs_command" -f -a "test" -d 'Run the examples in question files'
complete -c jev -n "__fish_jev_needs_command" -f -a "calibrate" -d 'Measure a question on labelled records, and find its thresholds'
complete -c jev -n "__fish_jev_needs_command" -f -a "new" -d 'List the ready question files, or write one out'
complete -c jev -n "__fish_jev_needs_command" -f -a "auth" -d 'Store, show or remove a provider\'s key'
complete -c jev -n "__fish_jev_needs_command" -f -a "models" -d 'List the provider\'s models'
complete -c jev -n "__fish_jev_needs_command" -f -a "doctor" -d 'Show each setting and where it came from, offline'
complete -c jev -n "__fish_jev_needs_command" -f -a "log" -d 'Show recent decisions, with token totals'
complete -c jev -n "__fish_jev_needs_command" -f -a "cache" -d 'Show or clear the cache of answers'
complete -c jev -n "__fish_jev_needs_command" -f -a "mcp" -d 'Serve the questions as MCP tools over stdio'
complete -c jev -n "__fish_jev_needs_command" -f -a "guard" -d 'Judge an agent\'s action against what the person asked'
complete -c jev -n "__fish_jev_needs_command" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c jev -n "__fish_jev_needs_command" -f -a "man" -d 'Print the manual page'
complete -c jev -n "__fish_jev_needs_command" -f -a "schema" -d 'Print the JSON Schema of question files'
complete -c jev -n "__fish_jev_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand noul" -l yes -d 'What a yes looks like' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l no -d 'What a no looks like' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l state -d 'What to judge, as text [default: stdin]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l state-file -d 'A file to judge (- is stdin); one JSON object or array is sent as structure' -r -F
complete -c jev -n "__fish_jev_using_subcommand noul" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l unsure -d 'When the gate is false and this is true, the verdict is unsure (exit 3)' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l min -d 'Pass when the noul or score is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand noul" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand noul" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l text -d 'Send a file or stdin as text, even if it is JSON'
complete -c jev -n "__fish_jev_using_subcommand noul" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand noul" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand noul" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand noul" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand noul" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand noul" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand noul" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand noul" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand noul" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand noul" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand noul" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand choice" -l option -d 'An option; give 2 to 255' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l state -d 'What to judge, as text [default: stdin]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l state-file -d 'A file to judge (- is stdin); one JSON object or array is sent as structure' -r -F
complete -c jev -n "__fish_jev_using_subcommand choice" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l unsure -d 'When the gate is false and this is true, the verdict is unsure (exit 3)' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l min -d 'Pass when the noul or score is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand choice" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand choice" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l text -d 'Send a file or stdin as text, even if it is JSON'
complete -c jev -n "__fish_jev_using_subcommand choice" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand choice" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand choice" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand choice" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand choice" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand choice" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand choice" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand choice" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand choice" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand choice" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand choice" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand score" -l level -d 'A level, lowest first; give 2 to 10' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l state -d 'What to judge, as text [default: stdin]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l state-file -d 'A file to judge (- is stdin); one JSON object or array is sent as structure' -r -F
complete -c jev -n "__fish_jev_using_subcommand score" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l unsure -d 'When the gate is false and this is true, the verdict is unsure (exit 3)' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l min -d 'Pass when the noul or score is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand score" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand score" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l text -d 'Send a file or stdin as text, even if it is JSON'
complete -c jev -n "__fish_jev_using_subcommand score" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand score" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand score" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand score" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand score" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand score" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand score" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand score" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand score" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand score" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand score" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l unsure -d 'When the gate is false and this is true, the verdict is unsure (exit 3)' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l min -d 'Pass when the noul or score is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand ask" -l bind -d 'Fill a slot with text; given \'{...}\', or alone with stdin, bind each field of a JSON object' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l bind-json -d 'Fill a slot with a JSON value' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l bind-file -d 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l unsure -d 'When the gate is false and this is true, the verdict is unsure (exit 3)' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l min -d 'Pass when the noul or score is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand ask" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand ask" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l text -d 'Bind files and stdin as text, even if they are JSON'
complete -c jev -n "__fish_jev_using_subcommand ask" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand ask" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand ask" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand ask" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand ask" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand ask" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand ask" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand ask" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand ask" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand ask" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand ask" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand batch" -s o -l output -d 'Write here, and keep a journal beside it so that the same command continues where it stopped' -r -F
complete -c jev -n "__fish_jev_using_subcommand batch" -l format -d 'By the output\'s extension, else a table on a terminal and jsonl off it' -r -f -a "jsonl\t''
csv\t''
table\t''
github\t''"
complete -c jev -n "__fish_jev_using_subcommand batch" -l only -d 'Print only these records; the exit code still counts them all' -r -f -a "pass\t''
fail\t''
unsure\t''
error\t''"
complete -c jev -n "__fish_jev_using_subcommand batch" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
lines\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand batch" -l column -d 'Fill a slot from a field of another name' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l bind -d 'Fill a slot with text; given \'{...}\', or alone with stdin, bind each field of a JSON object' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l bind-json -d 'Fill a slot with a JSON value' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l bind-file -d 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l unsure -d 'When the gate is false and this is true, the verdict is unsure (exit 3)' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l min -d 'Pass when the noul or score is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand batch" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l json -d 'Short for --format jsonl'
complete -c jev -n "__fish_jev_using_subcommand batch" -s q -l quiet -d 'No progress and no summary'
complete -c jev -n "__fish_jev_using_subcommand batch" -l text -d 'Bind files and stdin as text, even if they are JSON'
complete -c jev -n "__fish_jev_using_subcommand batch" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand batch" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand batch" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand batch" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand batch" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand batch" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand batch" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand batch" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand batch" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand batch" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand grep" -l min -d 'A line matches when its probability is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -s m -l max-count -d 'Stop each file after N matches' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l format -d 'Plain lines, or a JSON object for each with its probability' -r -f -a "text\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand grep" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l pack -d 'At most N items in one request [default: 32, and 1 for custom]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand grep" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -s v -l invert-match -d 'Select the lines that were judged and do not match'
complete -c jev -n "__fish_jev_using_subcommand grep" -s n -l line-number -d 'Show line numbers'
complete -c jev -n "__fish_jev_using_subcommand grep" -s c -l count -d 'Show only a count for each file'
complete -c jev -n "__fish_jev_using_subcommand grep" -s l -l files-with-matches -d 'Show only the names of files with a match'
complete -c jev -n "__fish_jev_using_subcommand grep" -s q -l quiet -d 'Show nothing, and stop at the first match'
complete -c jev -n "__fish_jev_using_subcommand grep" -s H -l with-filename -d 'Show file names'
complete -c jev -n "__fish_jev_using_subcommand grep" -l no-filename -d 'Never show file names'
complete -c jev -n "__fish_jev_using_subcommand grep" -s r -l recursive -d 'Read folders, leaving out the files that `jev rank` leaves out'
complete -c jev -n "__fish_jev_using_subcommand grep" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand grep" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand grep" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand grep" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand grep" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand grep" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand grep" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand grep" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand grep" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand grep" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand rank" -l top -d 'How many to print [default: 10]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l shortlist -d 'How many of BM25\'s best to judge [default: 50, or --top if that is more]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l field -d 'Rank the records of stdin or of each PATH by this field' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand rank" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l pack -d 'At most N items in one request [default: 32, and 1 for custom]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand rank" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l lines -d 'Rank the lines of each PATH, and not the files'
complete -c jev -n "__fish_jev_using_subcommand rank" -l lexical -d 'Give the BM25 order, with no model and no key'
complete -c jev -n "__fish_jev_using_subcommand rank" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand rank" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand rank" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand rank" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand rank" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand rank" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand rank" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand rank" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand rank" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand rank" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand lint" -l format -d 'github prints annotations for GitHub Actions' -r -f -a "text\t''
json\t''
github\t''"
complete -c jev -n "__fish_jev_using_subcommand lint" -l strict -d 'Fail on warnings too'
complete -c jev -n "__fish_jev_using_subcommand lint" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand lint" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand test" -l repeat -d 'Ask each example N times, to show which flip between runs' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l junit -d 'Also write JUnit XML here' -r -F
complete -c jev -n "__fish_jev_using_subcommand test" -l format -d 'What to print' -r -f -a "text\t''
json\t''
junit\t''"
complete -c jev -n "__fish_jev_using_subcommand test" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand test" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l shuffle -d 'Also ask with the options in other orders, to show which depend on it'
complete -c jev -n "__fish_jev_using_subcommand test" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand test" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand test" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand test" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand test" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand test" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand test" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand test" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand test" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand test" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l label -d 'The column that holds the right answer' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l precision -d 'The share of decided records that must be right' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l baseline -d 'Another scorer\'s column, to set its AUC beside ours' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l require -d 'Exit 1 unless this holds, as in \'accuracy >= 0.9 and auc >= 0.95\'' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l seed -d 'Decides which half a record is in, and which records a sheet holds' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l sheet -d 'Print N records as CSV for a person to label, shuffled and with no answers; asks nothing' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -s o -l output -d 'Write the sheet here; it is never overwritten' -r -F
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l report -d 'Also write the report as one self-contained page' -r -F
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
lines\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l column -d 'Fill a slot from a field of another name' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l bind -d 'Fill a slot with text; given \'{...}\', or alone with stdin, bind each field of a JSON object' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l bind-json -d 'Fill a slot with a JSON value' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l bind-file -d 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l write -d 'Save the thresholds beside the question file, for `gate: calibrated`'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l text -d 'Bind files and stdin as text, even if they are JSON'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand new" -s o -l output -d 'Where to write it (- is stdout); it is never overwritten [default: NAME.yaml]' -r -F
complete -c jev -n "__fish_jev_using_subcommand new" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand new" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand new" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand auth; and not __fish_seen_subcommand_from login status logout help" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand auth; and not __fish_seen_subcommand_from login status logout help" -f -a "login" -d 'Store a key, typed at a masked prompt or piped in'
complete -c jev -n "__fish_jev_using_subcommand auth; and not __fish_seen_subcommand_from login status logout help" -f -a "status" -d 'Say where the key in use comes from; exit 4 if there is none'
complete -c jev -n "__fish_jev_using_subcommand auth; and not __fish_seen_subcommand_from login status logout help" -f -a "logout" -d 'Remove a stored key'
complete -c jev -n "__fish_jev_using_subcommand auth; and not __fish_seen_subcommand_from login status logout help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l store -d 'The OS keychain, or a plain file that only you can read' -r -f -a "keychain\t''
file\t''"
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l no-verify -d 'Do not try the key on the service first'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l force -l yes -d 'Replace a stored key without asking'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l default -d 'Make this provider the default without asking'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from help" -f -a "login" -d 'Store a key, typed at a masked prompt or piped in'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from help" -f -a "status" -d 'Say where the key in use comes from; exit 4 if there is none'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from help" -f -a "logout" -d 'Remove a stored key'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand models" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand models" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand models" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand models" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand models" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand models" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand models" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand models" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand doctor" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand doctor" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand log" -s n -l limit -d 'Show the last N entries' -r
complete -c jev -n "__fish_jev_using_subcommand log" -l caller -d 'Only this caller\'s' -r -f -a "cli\t''
mcp\t''
guard\t''"
complete -c jev -n "__fish_jev_using_subcommand log" -l project -d 'Only this project\'s, by its folder\'s name' -r
complete -c jev -n "__fish_jev_using_subcommand log" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand log" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand log" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand cache; and not __fish_seen_subcommand_from stats clear help" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand cache; and not __fish_seen_subcommand_from stats clear help" -f -a "stats" -d 'Count the stored answers'
complete -c jev -n "__fish_jev_using_subcommand cache; and not __fish_seen_subcommand_from stats clear help" -f -a "clear" -d 'Remove the stored answers; the embedded judge\'s files stay'
complete -c jev -n "__fish_jev_using_subcommand cache; and not __fish_seen_subcommand_from stats clear help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from stats" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from stats" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from stats" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from clear" -l expired -d 'Only those past their time to live'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from clear" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "stats" -d 'Count the stored answers'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "clear" -d 'Remove the stored answers; the embedded judge\'s files stay'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l allow-dir -d 'Let `ask` and `rank` read under this folder, as well as the working directory' -r -F
complete -c jev -n "__fish_jev_using_subcommand mcp" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand mcp" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand mcp" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l command -d 'The shell command to judge; it is never run' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l task -d 'What the person asked for' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l plan -d 'What the agent said that it would do; this can only add a warning' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l run -d 'Count the request against the budget of the agent run with this id' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l mode -d 'steer, confirm, observe or off [default: steer]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
custom\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l retries -d 'Retries after a passing fault [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l hook -d 'Act as a Claude Code PreToolUse hook, with the event on stdin'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l redact -d 'Mask what looks like a credential before the state leaves this machine'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l zero-retention -d 'Ask Vercel\'s gateway for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -f -a "enable" -d 'Consent to sending actions and your recent messages, redacted, to your provider'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -f -a "disable" -d 'Withdraw that consent; the offline rules still apply'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from enable disable help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from enable" -l mode -d 'Also set the mode: steer, confirm, observe or off' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from enable" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from disable" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "enable" -d 'Consent to sending actions and your recent messages, redacted, to your provider'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "disable" -d 'Withdraw that consent; the offline rules still apply'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand completions" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand man" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand schema" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "noul" -d 'The probability that the answer is yes'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "choice" -d 'One of a fixed set of options'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "score" -d 'A position on ordered levels, from 0 for the lowest'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "evaluate" -d 'Several questions over one state, from JSON'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "ask" -d 'A pinned question file; the call supplies only the facts'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "batch" -d 'A question file over every record of a file or stream'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "grep" -d 'Lines for which the answer is yes'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "rank" -d 'Files, lines or records, best first'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "lint" -d 'Check question files, offline'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "test" -d 'Run the examples in question files'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "calibrate" -d 'Measure a question on labelled records, and find its thresholds'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "new" -d 'List the ready question files, or write one out'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "auth" -d 'Store, show or remove a provider\'s key'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "models" -d 'List the provider\'s models'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "doctor" -d 'Show each setting and where it came from, offline'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "log" -d 'Show recent decisions, with token totals'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "cache" -d 'Show or clear the cache of answers'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "mcp" -d 'Serve the questions as MCP tools over stdio'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "guard" -d 'Judge an agent\'s action against what the person asked'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "man" -d 'Print the manual page'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "schema" -d 'Print the JSON Schema of question files'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score evaluate ask batch grep rank lint test calibrate new auth models doctor log cache mcp guard completions man schema help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
