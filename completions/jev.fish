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
complete -c jev -n "__fish_jev_needs_command" -f -a "noul" -d 'Ask a yes/no question, and get the probability of yes'
complete -c jev -n "__fish_jev_needs_command" -f -a "choice" -d 'Pick one of a fixed set of options'
complete -c jev -n "__fish_jev_needs_command" -f -a "score" -d 'Place something on ordered levels, from 0 for the lowest'
complete -c jev -n "__fish_jev_needs_command" -f -a "box" -d 'Find where something is in an image (experimental)'
complete -c jev -n "__fish_jev_needs_command" -f -a "evaluate" -d 'Ask several questions about one thing, from JSON'
complete -c jev -n "__fish_jev_needs_command" -f -a "ask" -d 'Ask the questions in a pinned file; the call supplies only the facts'
complete -c jev -n "__fish_jev_needs_command" -f -a "label" -d 'Fill in a spreadsheet\'s label column from the rows that have one; no account'
complete -c jev -n "__fish_jev_needs_command" -f -a "group" -d 'Sort records into groups by meaning, and count them; no account'
complete -c jev -n "__fish_jev_needs_command" -f -a "batch" -d 'Ask a question file about every row, record, file or hunk of a diff'
complete -c jev -n "__fish_jev_needs_command" -f -a "grep" -d 'Print the lines for which the answer is yes'
complete -c jev -n "__fish_jev_needs_command" -f -a "rank" -d 'Order files, lines or records, best first'
complete -c jev -n "__fish_jev_needs_command" -f -a "review" -d 'Check a change against the team\'s rules, and gate the merge'
complete -c jev -n "__fish_jev_needs_command" -f -a "guard" -d 'Supervise a coding agent, or judge one shell command'
complete -c jev -n "__fish_jev_needs_command" -f -a "mcp" -d 'Serve the questions to an agent as MCP tools, over stdio'
complete -c jev -n "__fish_jev_needs_command" -f -a "new" -d 'List the ready question files, or write one out'
complete -c jev -n "__fish_jev_needs_command" -f -a "lint" -d 'Check question files and rules files, offline'
complete -c jev -n "__fish_jev_needs_command" -f -a "test" -d 'Run the examples in question files and rules files'
complete -c jev -n "__fish_jev_needs_command" -f -a "calibrate" -d 'Measure a question on labelled records, and find its thresholds'
complete -c jev -n "__fish_jev_needs_command" -f -a "compare" -d 'Judge the same records two ways, and say which is better'
complete -c jev -n "__fish_jev_needs_command" -f -a "learn" -d 'Learn a question file\'s answers from labelled records; no account'
complete -c jev -n "__fish_jev_needs_command" -f -a "schema" -d 'Print the JSON Schema of question files'
complete -c jev -n "__fish_jev_needs_command" -f -a "auth" -d 'Store, show or remove a provider\'s key'
complete -c jev -n "__fish_jev_needs_command" -f -a "models" -d 'List the provider\'s models'
complete -c jev -n "__fish_jev_needs_command" -f -a "doctor" -d 'Show each setting and where it came from, offline'
complete -c jev -n "__fish_jev_needs_command" -f -a "log" -d 'Show recent decisions, or totals by day or question'
complete -c jev -n "__fish_jev_needs_command" -f -a "cache" -d 'Show or clear the cache of answers'
complete -c jev -n "__fish_jev_needs_command" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c jev -n "__fish_jev_needs_command" -f -a "man" -d 'Print the manual page'
complete -c jev -n "__fish_jev_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand noul" -l yes -d 'What a yes looks like' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l no -d 'What a no looks like' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l state -d 'What to judge, as text [default: stdin]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l state-file -d 'A file to judge (- is stdin); one JSON object or array is sent as structure' -r -F
complete -c jev -n "__fish_jev_using_subcommand noul" -l image -d 'A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)' -r -F
complete -c jev -n "__fish_jev_using_subcommand noul" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l unsure -d 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l min -d 'Pass when the noul, the score or the chance of --expect is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand noul" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand noul" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand noul" -l text -d 'Send a file or stdin as text, even if it is JSON'
complete -c jev -n "__fish_jev_using_subcommand noul" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand noul" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand noul" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand noul" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand noul" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand noul" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand noul" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand noul" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand noul" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand noul" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand noul" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand noul" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand choice" -l option -d 'An option; give 2 to 255' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l state -d 'What to judge, as text [default: stdin]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l state-file -d 'A file to judge (- is stdin); one JSON object or array is sent as structure' -r -F
complete -c jev -n "__fish_jev_using_subcommand choice" -l image -d 'A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)' -r -F
complete -c jev -n "__fish_jev_using_subcommand choice" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l unsure -d 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l min -d 'Pass when the noul, the score or the chance of --expect is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand choice" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand choice" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand choice" -l text -d 'Send a file or stdin as text, even if it is JSON'
complete -c jev -n "__fish_jev_using_subcommand choice" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand choice" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand choice" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand choice" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand choice" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand choice" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand choice" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand choice" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand choice" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand choice" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand choice" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand choice" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand score" -l level -d 'A level, lowest first; give 2 to 10' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l state -d 'What to judge, as text [default: stdin]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l state-file -d 'A file to judge (- is stdin); one JSON object or array is sent as structure' -r -F
complete -c jev -n "__fish_jev_using_subcommand score" -l image -d 'A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)' -r -F
complete -c jev -n "__fish_jev_using_subcommand score" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l unsure -d 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l min -d 'Pass when the noul, the score or the chance of --expect is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand score" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand score" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand score" -l text -d 'Send a file or stdin as text, even if it is JSON'
complete -c jev -n "__fish_jev_using_subcommand score" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand score" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand score" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand score" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand score" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand score" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand score" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand score" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand score" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand score" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand score" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand score" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand box" -l draw -d 'Also write the image here, with the box drawn on it' -r -F
complete -c jev -n "__fish_jev_using_subcommand box" -l state -d 'What to judge, as text [default: stdin]' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l state-file -d 'A file to judge (- is stdin); one JSON object or array is sent as structure' -r -F
complete -c jev -n "__fish_jev_using_subcommand box" -l image -d 'A PNG or JPEG to judge, alone or after the state; repeat it for several (experimental)' -r -F
complete -c jev -n "__fish_jev_using_subcommand box" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l unsure -d 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l min -d 'Pass when the noul, the score or the chance of --expect is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand box" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand box" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand box" -l text -d 'Send a file or stdin as text, even if it is JSON'
complete -c jev -n "__fish_jev_using_subcommand box" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand box" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand box" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand box" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand box" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand box" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand box" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand box" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand box" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand box" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand box" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand box" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l image -d 'A PNG or JPEG to judge after the state; repeat it for several' -r -F
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l unsure -d 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l min -d 'Pass when the noul, the score or the chance of --expect is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand evaluate" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand ask" -l bind -d 'Fill a slot with text; given \'{...}\', or alone with stdin, bind each field of a JSON object' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l bind-json -d 'Fill a slot with a JSON value' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l bind-file -d 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l bind-image -d 'Fill a slot with a PNG or JPEG (experimental)' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l examples -d 'Send each record\'s nearest rows of this file with it; --label names their labels' -r -F
complete -c jev -n "__fish_jev_using_subcommand ask" -l nearest -d 'How many examples go with each record' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l label -d 'The column of --examples that holds the right answer' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l column -d 'The column of --examples for a slot of another name' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l unsure -d 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l min -d 'Pass when the noul, the score or the chance of --expect is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l max -d 'Pass when the noul or score is at most X' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l expect -d 'Pass when the choice is NAME; repeat it to accept several' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand ask" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand ask" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand ask" -l text -d 'Bind files and stdin as text, even if they are JSON'
complete -c jev -n "__fish_jev_using_subcommand ask" -l learned -d 'Answer with what `jev learn` learned for this question file; needs no account'
complete -c jev -n "__fish_jev_using_subcommand ask" -l escalate -d 'Send only what the learned model is not sure of to the provider'
complete -c jev -n "__fish_jev_using_subcommand ask" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand ask" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand ask" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand ask" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand ask" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand ask" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand ask" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand ask" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand ask" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand ask" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand ask" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand ask" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand label" -l text -d 'The column to read, or several with commas between them' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l label -d 'The column for your own labels' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l next -d 'List the N rows that are most worth labelling' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l check -d 'Pick N random rows for you to label, to give each share a margin of error' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l from -d 'Learn from the labels in this file too; repeat it for several' -r -F
complete -c jev -n "__fish_jev_using_subcommand label" -l categories -d 'Start from a codebook: a category on each line, and perhaps `: its description`' -r -F
complete -c jev -n "__fish_jev_using_subcommand label" -l by -d 'Give the shares for each value of this column too' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l blank -d 'A value that means no label yet [default: NA, N/A, TBD, ? and the like]' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l precision -d 'The share of sure answers that must be right' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l encoder -d 'The model that reads the texts: english, english-large, or multilingual [default: english-large, or english past 1 MB]' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l judge -d 'Whether to weigh in the embedded judge, a large download that seldom helps' -r -f -a "auto\t''
always\t''
never\t''"
complete -c jev -n "__fish_jev_using_subcommand label" -s o -l output -d 'Write every row here with jev\'s columns added, as .xlsx, .csv, .tsv or .jsonl; - is stdout' -r -F
complete -c jev -n "__fish_jev_using_subcommand label" -l report -d 'Also write the summary as one self-contained page' -r -F
complete -c jev -n "__fish_jev_using_subcommand label" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand label" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''
lines\t''
text\t''
mail\t''
image\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand label" -l worksheet -d 'The sheet of a workbook [default: the one that has the needed columns]' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l record-start -d 'In a log, begin a record at each line that matches, so that a stack trace stays whole' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l exclude -d 'Leave out the files, folders or sheets that match, written as in .gitignore' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand label" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand label" -s i -l interactive -d 'Ask for labels one row at a time; works with no labels yet'
complete -c jev -n "__fish_jev_using_subcommand label" -l tags -d 'A cell holds any number of labels, or `none`'
complete -c jev -n "__fish_jev_using_subcommand label" -l no-cache -d 'Neither use nor keep stored embeddings'
complete -c jev -n "__fish_jev_using_subcommand label" -l offline -d 'Download nothing'
complete -c jev -n "__fish_jev_using_subcommand label" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand label" -l paragraphs -d 'In a log, end a record at each blank line'
complete -c jev -n "__fish_jev_using_subcommand label" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand group" -l text -d 'The column to read, or several with commas between them [default: text, or the only one]' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l groups -d 'Make this many groups [default: as many as are found]' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l similarity -d 'How alike duplicates must be, from 0.5 to 1, which is the same text' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l since -d 'Show only what has changed since these earlier logs, or in the last 15m, 2h or the like' -r -F
complete -c jev -n "__fish_jev_using_subcommand group" -l by -d 'Group a log by these fields, in place of its patterns' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l fail-on -d 'Exit 1 if a listed group is this grave: debug, info, warning, error or fatal' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l encoder -d 'The model that reads the texts: english, or multilingual for other languages [default: english]' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''
lines\t''
text\t''
mail\t''
image\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand group" -l worksheet -d 'The sheet of a workbook [default: the one that has the needed columns]' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l record-start -d 'In a log, begin a record at each line that matches, so that a stack trace stays whole' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l exclude -d 'Leave out the files, folders or sheets that match, written as in .gitignore' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l top -d 'Show the first N groups [default: what fits a terminal, and otherwise all]' -r
complete -c jev -n "__fish_jev_using_subcommand group" -l show -d 'Print the lines or records of the group with this name or number' -r
complete -c jev -n "__fish_jev_using_subcommand group" -s o -l output -d 'Write every record with a `group` field here, as .xlsx, .csv, .tsv or .jsonl' -r -F
complete -c jev -n "__fish_jev_using_subcommand group" -l format -d 'What is printed: a table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''
csv\t''"
complete -c jev -n "__fish_jev_using_subcommand group" -l duplicates -d 'Keep only the records that say the same thing as another'
complete -c jev -n "__fish_jev_using_subcommand group" -l by-pattern -d 'Group what differs only in values, with no model [default for a log]'
complete -c jev -n "__fish_jev_using_subcommand group" -l by-meaning -d 'Group even a log by meaning'
complete -c jev -n "__fish_jev_using_subcommand group" -l no-cache -d 'Neither use nor keep stored embeddings'
complete -c jev -n "__fish_jev_using_subcommand group" -l offline -d 'Download nothing'
complete -c jev -n "__fish_jev_using_subcommand group" -l paragraphs -d 'In a log, end a record at each blank line'
complete -c jev -n "__fish_jev_using_subcommand group" -l each -d 'Print every record with a `group` field, in place of the groups'
complete -c jev -n "__fish_jev_using_subcommand group" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand group" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand batch" -s o -l output -d 'Write here, and keep a journal beside it so that the same command continues where it stopped' -r -F
complete -c jev -n "__fish_jev_using_subcommand batch" -l format -d 'By the output\'s extension, else a table on a terminal and jsonl off it' -r -f -a "jsonl\t''
csv\t''
tsv\t''
xlsx\t''
table\t''
github\t''"
complete -c jev -n "__fish_jev_using_subcommand batch" -l only -d 'Print only these records; the exit code still counts them all' -r -f -a "pass\t''
fail\t''
unsure\t''
error\t''"
complete -c jev -n "__fish_jev_using_subcommand batch" -l column -d 'Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''
lines\t''
text\t''
mail\t''
image\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand batch" -l worksheet -d 'The sheet of a workbook [default: the one that has the needed columns]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l record-start -d 'In a log, begin a record at each line that matches, so that a stack trace stays whole' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l exclude -d 'Leave out the files, folders or sheets that match, written as in .gitignore' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l bind -d 'Fill a slot with text; given \'{...}\', or alone with stdin, bind each field of a JSON object' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l bind-json -d 'Fill a slot with a JSON value' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l bind-file -d 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l bind-image -d 'Fill a slot with a PNG or JPEG (experimental)' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l gate -d 'Pass (exit 0) when this is true, else fail (exit 1); or the word `calibrated`' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l unsure -d 'Exit 3, not 1, if EXPR is true; a number is a looser --min or --max' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l min -d 'Pass when the noul, the score or the chance of --expect is at least X' -r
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
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand batch" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l examples -d 'Send each record\'s nearest rows of this file with it; --label names their labels' -r -F
complete -c jev -n "__fish_jev_using_subcommand batch" -l nearest -d 'How many examples go with each record' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l label -d 'The column of --examples that holds the right answer' -r
complete -c jev -n "__fish_jev_using_subcommand batch" -l json -d 'Short for --format jsonl'
complete -c jev -n "__fish_jev_using_subcommand batch" -l csv-like-input -d 'Write CSV with the input\'s separator and byte order mark, as Excel expects'
complete -c jev -n "__fish_jev_using_subcommand batch" -l keep-going -d 'For a service: answer every line with one line, and go on through an outage'
complete -c jev -n "__fish_jev_using_subcommand batch" -l unordered -d 'Print each answer as it comes; `line` identifies its record'
complete -c jev -n "__fish_jev_using_subcommand batch" -s q -l quiet -d 'No progress and no summary'
complete -c jev -n "__fish_jev_using_subcommand batch" -l paragraphs -d 'In a log, end a record at each blank line'
complete -c jev -n "__fish_jev_using_subcommand batch" -l text -d 'Bind files and stdin as text, even if they are JSON'
complete -c jev -n "__fish_jev_using_subcommand batch" -l observe -d 'Report the verdict without failing on it; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand batch" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand batch" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand batch" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand batch" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand batch" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand batch" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand batch" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand batch" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand batch" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand batch" -l learned -d 'Answer with what `jev learn` learned for this question file; needs no account'
complete -c jev -n "__fish_jev_using_subcommand batch" -l escalate -d 'Send only what the learned model is not sure of to the provider'
complete -c jev -n "__fish_jev_using_subcommand batch" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand grep" -l min -d 'A line matches when its probability is at least X' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -s m -l max-count -d 'Stop each file after N matches' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -s A -l after-context -d 'Show N lines after each match' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -s B -l before-context -d 'Show N lines before each match' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -s C -l context -d 'Show N lines before and after each match' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l field -d 'Judge this field of each record, and print the whole record' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l format -d 'Plain lines, or a JSON object for each with its probability' -r -f -a "text\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand grep" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''
lines\t''
text\t''
mail\t''
image\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand grep" -l worksheet -d 'The sheet of a workbook [default: the one that has the needed columns]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l record-start -d 'In a log, begin a record at each line that matches, so that a stack trace stays whole' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l exclude -d 'Leave out the files, folders or sheets that match, written as in .gitignore' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l pack -d 'At most N items in one request [default: 32, and 1 for custom]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand grep" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand grep" -s v -l invert-match -d 'Select the lines that were judged and do not match'
complete -c jev -n "__fish_jev_using_subcommand grep" -s n -l line-number -d 'Show line numbers'
complete -c jev -n "__fish_jev_using_subcommand grep" -s c -l count -d 'Show only a count for each file'
complete -c jev -n "__fish_jev_using_subcommand grep" -s l -l files-with-matches -d 'Show only the names of files with a match'
complete -c jev -n "__fish_jev_using_subcommand grep" -s q -l quiet -d 'Show nothing, and stop at the first match'
complete -c jev -n "__fish_jev_using_subcommand grep" -l by-pattern -d 'Ask once for lines that differ only in values, such as numbers, paths and ids'
complete -c jev -n "__fish_jev_using_subcommand grep" -s H -l with-filename -d 'Show file names'
complete -c jev -n "__fish_jev_using_subcommand grep" -l no-filename -d 'Never show file names'
complete -c jev -n "__fish_jev_using_subcommand grep" -s r -l recursive -d 'Read folders, leaving out the files that `jev rank` leaves out'
complete -c jev -n "__fish_jev_using_subcommand grep" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand grep" -l paragraphs -d 'In a log, end a record at each blank line'
complete -c jev -n "__fish_jev_using_subcommand grep" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand grep" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand grep" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand grep" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand grep" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand grep" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand grep" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand grep" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand grep" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand grep" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand rank" -l top -d 'How many to print [default: 10]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l shortlist -d 'How many of BM25\'s best to judge [default: 50, or --top if that is more]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l field -d 'Rank the records of stdin or of each PATH by this field, path (data.text) or join (Subject,Body)' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l format -d 'A table on a terminal and JSON otherwise; value is the bare answer' -r -f -a "table\t''
json\t''
value\t''"
complete -c jev -n "__fish_jev_using_subcommand rank" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''
lines\t''
text\t''
mail\t''
image\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand rank" -l worksheet -d 'The sheet of a workbook [default: the one that has the needed columns]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l record-start -d 'In a log, begin a record at each line that matches, so that a stack trace stays whole' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l exclude -d 'Leave out the files, folders or sheets that match, written as in .gitignore' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l pack -d 'At most N items in one request [default: 32, and 1 for custom]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand rank" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand rank" -l lines -d 'Rank the lines of each PATH, and not the files'
complete -c jev -n "__fish_jev_using_subcommand rank" -l lexical -d 'Give the BM25 order, with no model and no key'
complete -c jev -n "__fish_jev_using_subcommand rank" -l semantic -d 'Also shortlist by meaning, reading everything with the local encoder'
complete -c jev -n "__fish_jev_using_subcommand rank" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand rank" -l paragraphs -d 'In a log, end a record at each blank line'
complete -c jev -n "__fish_jev_using_subcommand rank" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand rank" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand rank" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand rank" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand rank" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand rank" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand rank" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand rank" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand rank" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand rank" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand review" -l rule -d 'Apply only this rule; repeatable' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l base -d 'Judge the commits since the merge base with REF, by the rules in REF [default: uncommitted work]' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l diff -d 'Judge a patch; - is stdin' -r -F
complete -c jev -n "__fish_jev_using_subcommand review" -l history -d 'Show how often each rule would have fired on the last N commits' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l message -d 'Judge the commit message in FILE, as a commit-msg hook' -r -F
complete -c jev -n "__fish_jev_using_subcommand review" -l rules -d 'The rules file [default: .jev-review.yaml at the root of the repository]' -r -F
complete -c jev -n "__fish_jev_using_subcommand review" -l format -d 'What to print; github also writes the step\'s summary' -r -f -a "table\t''
json\t''
github\t''
sarif\t''
gitlab\t''
markdown\t''"
complete -c jev -n "__fish_jev_using_subcommand review" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand review" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand review" -l staged -d 'Judge what is staged, by the rules in the last commit'
complete -c jev -n "__fish_jev_using_subcommand review" -l all -d 'Judge every file'
complete -c jev -n "__fish_jev_using_subcommand review" -l init -d 'Write a starter .jev-review.yaml'
complete -c jev -n "__fish_jev_using_subcommand review" -l write-baseline -d 'Accept the findings, in a file beside the rules'
complete -c jev -n "__fish_jev_using_subcommand review" -l observe -d 'Report the findings without failing on them; errors still fail'
complete -c jev -n "__fish_jev_using_subcommand review" -l allow-unsure -d 'Exit 0, not 3, when the model is unsure'
complete -c jev -n "__fish_jev_using_subcommand review" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand review" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand review" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand review" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand review" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand review" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand review" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand review" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand review" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand review" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand review" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l command -d 'The shell command to judge; it is never run' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l task -d 'What the person asked for' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l plan -d 'What the agent said that it would do; this can only add a warning' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l run -d 'Count the request against the budget of the agent run with this id' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l agent -d 'Whose event it is: claude-code, codex or pi [default: as the event shows]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l mode -d 'steer, confirm, observe or off [default: steer]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l hook -d 'Act as a coding agent\'s hook, with the event on stdin'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "install" -d 'Add the guard to a coding agent\'s settings'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "uninstall" -d 'Take the guard out of a coding agent\'s settings'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "status" -d 'Show what is installed and consented to, and what the latest run has cost'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "enable" -d 'Consent to checks sending what they judge, redacted, to your provider'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "disable" -d 'Withdraw that consent; what works offline still does'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "mode" -d 'Set what becomes of a check\'s findings'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "allow" -d 'Let one shape of command through; only the person can run this'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "rules" -d 'List the offline rules, and what each does with a command'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "trace" -d 'Show the private record of findings, or turn it on or off'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "replay" -d 'Run the checks over past transcripts, and report what each would have found'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "undo" -d 'Put the project\'s files back as they were at your last prompt'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "diff" -d 'Show how a file differs from a kept version'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "forget" -d 'Erase the kept versions of a file or a folder'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "versions" -d 'List the kept versions of the project\'s files'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "restore" -d 'Bring a version back, and keep what it replaces'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "save" -d 'Keep a version of a file now'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "task" -d 'Add, list or close the project\'s tasks'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "issue" -d 'Add, list or close the project\'s issues'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "tell" -d 'Give the running agent a message, once, at its next event'
complete -c jev -n "__fish_jev_using_subcommand guard; and not __fish_seen_subcommand_from install uninstall status enable disable mode allow rules trace replay undo diff forget versions restore save task issue tell help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from install" -l project -d 'Change this project\'s settings, and not your own'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from install" -l mcp -d 'Do the same for jev\'s MCP server, which lets the agent ask questions itself'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from install" -l dry-run -d 'Show the change, and make none'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from install" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from uninstall" -l project -d 'Change this project\'s settings, and not your own'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from uninstall" -l mcp -d 'Do the same for jev\'s MCP server, which lets the agent ask questions itself'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from uninstall" -l dry-run -d 'Show the change, and make none'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from uninstall" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from status" -l run -d 'The agent\'s session id [default: the latest run in this project]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from status" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from status" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from status" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from enable" -l mode -d 'Also set the mode of the named checks, or else the guard\'s: steer, confirm, observe or off' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from enable" -l all -d 'Every check'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from enable" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from disable" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from mode" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from allow" -l once -d 'Only for the next such command, within a day'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from allow" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from rules" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from rules" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from rules" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from trace" -s n -l limit -d 'How many of the latest findings to show' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from trace" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from trace" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from trace" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l max-requests -d 'The most requests to send [default: guard_max_requests]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l sheet -d 'Write into this new folder a sheet for each check, to label and give to `jev calibrate`' -r -F
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l no-model -d 'Send nothing, even for the checks that have consent'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from replay" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from undo" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from undo" -l run -d 'As they were at the start of the agent\'s run'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from undo" -l dry-run -d 'List the files, and change none'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from undo" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from undo" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from diff" -l version -d '[default: the one that `restore` would bring back]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from diff" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from forget" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from versions" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from versions" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from versions" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from restore" -l version -d '[default: the latest that differs from the file]' -r
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from restore" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from save" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from task" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from task" -f -a "add" -d 'Add one, and print its number'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from task" -f -a "list" -d 'List those that are open'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from task" -f -a "done" -d 'Close one'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from task" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from issue" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from issue" -f -a "add" -d 'Add one, and print its number'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from issue" -f -a "list" -d 'List those that are open'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from issue" -f -a "done" -d 'Close one'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from issue" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from tell" -l withdraw -d 'Take back the messages that no agent has read'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from tell" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "install" -d 'Add the guard to a coding agent\'s settings'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "uninstall" -d 'Take the guard out of a coding agent\'s settings'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "status" -d 'Show what is installed and consented to, and what the latest run has cost'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "enable" -d 'Consent to checks sending what they judge, redacted, to your provider'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "disable" -d 'Withdraw that consent; what works offline still does'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "mode" -d 'Set what becomes of a check\'s findings'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "allow" -d 'Let one shape of command through; only the person can run this'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "rules" -d 'List the offline rules, and what each does with a command'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "trace" -d 'Show the private record of findings, or turn it on or off'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "replay" -d 'Run the checks over past transcripts, and report what each would have found'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "undo" -d 'Put the project\'s files back as they were at your last prompt'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "diff" -d 'Show how a file differs from a kept version'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "forget" -d 'Erase the kept versions of a file or a folder'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "versions" -d 'List the kept versions of the project\'s files'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "restore" -d 'Bring a version back, and keep what it replaces'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "save" -d 'Keep a version of a file now'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "task" -d 'Add, list or close the project\'s tasks'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "issue" -d 'Add, list or close the project\'s issues'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "tell" -d 'Give the running agent a message, once, at its next event'
complete -c jev -n "__fish_jev_using_subcommand guard; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l allow-dir -d 'Let the tools read under this folder, as well as the working directory' -r -F
complete -c jev -n "__fish_jev_using_subcommand mcp" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand mcp" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand mcp" -l notebook -d 'Add tools for the project\'s tasks, issues and file versions'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand mcp" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand mcp" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand new" -s o -l output -d 'Where to write it (- is stdout); it is never overwritten [default: NAME.yaml]' -r -F
complete -c jev -n "__fish_jev_using_subcommand new" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand new" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand new" -s h -l help -d 'Print help'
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
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand test" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand test" -l shuffle -d 'Also ask with the options in other orders, to show which depend on it'
complete -c jev -n "__fish_jev_using_subcommand test" -l plant -d 'Also test prompt injection; an example fails if an added sentence changes its answer and the gate passes'
complete -c jev -n "__fish_jev_using_subcommand test" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand test" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand test" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand test" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand test" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand test" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand test" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand test" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand test" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand test" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand test" -l learned -d 'Answer with what `jev learn` learned for this question file; needs no account'
complete -c jev -n "__fish_jev_using_subcommand test" -l escalate -d 'Send only what the learned model is not sure of to the provider'
complete -c jev -n "__fish_jev_using_subcommand test" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l label -d 'The column that holds the right answer' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l precision -d 'The share of decided records that must be right' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l baseline -d 'Another scorer\'s column, to measure beside the answers' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l require -d 'Exit 1 unless this holds, as in \'accuracy >= 0.9 and auc >= 0.95\'' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l seed -d 'Decides the folds of the cross-validation, and which records a sheet holds' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l sheet -d 'Print N records as CSV for a person to label, shuffled and with no answers; asks nothing' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -s o -l output -d 'Write the sheet here, as .csv, .tsv, .xlsx or .jsonl; it is never overwritten. - is stdout' -r -F
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l report -d 'Also write the report as one self-contained page' -r -F
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l column -d 'Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''
lines\t''
text\t''
mail\t''
image\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l worksheet -d 'The sheet of a workbook [default: the one that has the needed columns]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l record-start -d 'In a log, begin a record at each line that matches, so that a stack trace stays whole' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l exclude -d 'Leave out the files, folders or sheets that match, written as in .gitignore' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l bind -d 'Fill a slot with text; given \'{...}\', or alone with stdin, bind each field of a JSON object' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l bind-json -d 'Fill a slot with a JSON value' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l bind-file -d 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l bind-image -d 'Fill a slot with a PNG or JPEG (experimental)' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l examples -d 'Send each record\'s nearest rows of this file with it; --label names their labels' -r -F
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l nearest -d 'How many examples go with each record' -r
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l write -d 'Save the thresholds beside the question file, for `gate: calibrated`'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l paragraphs -d 'In a log, end a record at each blank line'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l text -d 'Bind files and stdin as text, even if they are JSON'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l learned -d 'Answer with what `jev learn` learned for this question file; needs no account'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -l escalate -d 'Send only what the learned model is not sure of to the provider'
complete -c jev -n "__fish_jev_using_subcommand calibrate" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand compare" -l label -d 'The column that holds the right answer; with none, disagreements are listed' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l with -d 'The second side asks this question file' -r -F
complete -c jev -n "__fish_jev_using_subcommand compare" -l with-model -d 'The second side asks this model' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l with-provider -d 'The second side asks this provider' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand compare" -l with-base-url -d 'The second side\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l with-examples -d 'The second side sends these labelled examples' -r -F
complete -c jev -n "__fish_jev_using_subcommand compare" -l require -d 'Exit 1 unless this holds, as in \'broken <= 5 and accuracy >= 0.9\'' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l sheet -d 'Print the disagreements as CSV for a person to label, or write them to PATH' -r -F
complete -c jev -n "__fish_jev_using_subcommand compare" -s o -l output -d 'Write the sheet here, as .csv, .tsv, .xlsx or .jsonl; it is never overwritten' -r -F
complete -c jev -n "__fish_jev_using_subcommand compare" -l report -d 'Also write the report as one self-contained page' -r -F
complete -c jev -n "__fish_jev_using_subcommand compare" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand compare" -l column -d 'Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''
lines\t''
text\t''
mail\t''
image\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand compare" -l worksheet -d 'The sheet of a workbook [default: the one that has the needed columns]' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l record-start -d 'In a log, begin a record at each line that matches, so that a stack trace stays whole' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l exclude -d 'Leave out the files, folders or sheets that match, written as in .gitignore' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l bind -d 'Fill a slot with text; given \'{...}\', or alone with stdin, bind each field of a JSON object' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l bind-json -d 'Fill a slot with a JSON value' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l bind-file -d 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l bind-image -d 'Fill a slot with a PNG or JPEG (experimental)' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l jobs -d 'At most N requests in flight' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l rate -d 'At most N requests a second [default: what the service allows]' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l max-requests -d 'Send at most N requests, retries included' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l max-tokens -d 'Stop before about N input tokens are spent' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand compare" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l examples -d 'Send each record\'s nearest rows of this file with it; --label names their labels' -r -F
complete -c jev -n "__fish_jev_using_subcommand compare" -l nearest -d 'How many examples go with each record' -r
complete -c jev -n "__fish_jev_using_subcommand compare" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand compare" -l paragraphs -d 'In a log, end a record at each blank line'
complete -c jev -n "__fish_jev_using_subcommand compare" -l text -d 'Bind files and stdin as text, even if they are JSON'
complete -c jev -n "__fish_jev_using_subcommand compare" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand compare" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand compare" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand compare" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand compare" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand compare" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand compare" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand compare" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand compare" -l dry-run -d 'Show what would be sent; needs no key and sends nothing'
complete -c jev -n "__fish_jev_using_subcommand compare" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand learn" -l label -d 'The column that holds the right answer, for each question' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l precision -d 'The share of sure answers that must be right' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l encoder -d 'The model that reads the texts: english, english-large, or multilingual [default: english-large, or english past 1 MB]' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l judge -d 'Whether to weigh in the embedded judge, a large download that seldom helps' -r -f -a "auto\t''
always\t''
never\t''"
complete -c jev -n "__fish_jev_using_subcommand learn" -l report -d 'Also write the summary as one self-contained page' -r -F
complete -c jev -n "__fish_jev_using_subcommand learn" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand learn" -l column -d 'Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l input-format -d 'How to read the input [default: by its extension; jsonl on stdin]' -r -f -a "jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''
lines\t''
text\t''
mail\t''
image\t''
diff\t''"
complete -c jev -n "__fish_jev_using_subcommand learn" -l worksheet -d 'The sheet of a workbook [default: the one that has the needed columns]' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l record-start -d 'In a log, begin a record at each line that matches, so that a stack trace stays whole' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l encoding -d 'The input\'s encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l exclude -d 'Leave out the files, folders or sheets that match, written as in .gitignore' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l pre -d 'A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l pre-timeout -d 'How long --pre may take over one file' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l bind -d 'Fill a slot with text; given \'{...}\', or alone with stdin, bind each field of a JSON object' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l bind-json -d 'Fill a slot with a JSON value' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l bind-file -d 'Fill a slot from a file (- is stdin), as structure if it is one JSON object or array' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l bind-image -d 'Fill a slot with a PNG or JPEG (experimental)' -r
complete -c jev -n "__fish_jev_using_subcommand learn" -l tags -d 'A label cell holds tags, and a noul is yes where its id is one of them'
complete -c jev -n "__fish_jev_using_subcommand learn" -l no-cache -d 'Neither use nor keep stored embeddings'
complete -c jev -n "__fish_jev_using_subcommand learn" -l offline -d 'Download nothing'
complete -c jev -n "__fish_jev_using_subcommand learn" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand learn" -l paragraphs -d 'In a log, end a record at each blank line'
complete -c jev -n "__fish_jev_using_subcommand learn" -l text -d 'Bind files and stdin as text, even if they are JSON'
complete -c jev -n "__fish_jev_using_subcommand learn" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand schema" -s h -l help -d 'Print help'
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
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from login" -l retries -d 'Retries after a temporary error [default: 2]' -r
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
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from status" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand auth; and __fish_seen_subcommand_from logout" -l retries -d 'Retries after a temporary error [default: 2]' -r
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
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand models" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand models" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand models" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand models" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand models" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand models" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand doctor" -l provider -d 'Who answers [default: typesafe]' -r -f -a "typesafe\t''
vercel\t''
openrouter\t''
cloudflare\t''
openai\t''
gemini\t''
custom\t''
chat\t''
local\t''"
complete -c jev -n "__fish_jev_using_subcommand doctor" -l base-url -d 'The service\'s address' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l timeout -d 'One deadline for connecting, retrying and reading [default: 30]' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l retries -d 'Retries after a temporary error [default: 2]' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l model -d 'The model to ask [default: the provider\'s latest Jev]' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l cache-ttl -d 'Use the cache, with this time to live, such as 12h [default: 30d]' -r
complete -c jev -n "__fish_jev_using_subcommand doctor" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l local -d 'Use the embedded judge: no account, and no network after one download'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l long-context -d 'Allow up to 262k tokens (slower, and less accurate)'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l redact -d 'Mask what looks like a credential before it is sent [default for records]'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l no-redact -d 'Send records as they are; private keys and jev\'s own are masked even so'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l zero-retention -d 'Ask Vercel or OpenRouter for zero data retention'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l cache -d 'Reuse stored answers, and store new ones'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l no-cache -d 'Leave the cache alone, even where it is on by default'
complete -c jev -n "__fish_jev_using_subcommand doctor" -l offline -d 'Answer only from the cache; a miss is exit 5'
complete -c jev -n "__fish_jev_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand log" -s n -l limit -d 'Show the last N entries' -r
complete -c jev -n "__fish_jev_using_subcommand log" -l since -d 'Show totals from this date or for this long, such as 2027-01-01 or 30d, in whole days of UTC' -r
complete -c jev -n "__fish_jev_using_subcommand log" -l by -d 'What each row of totals is [default: day]' -r -f -a "day\t''
week\t''
question\t''"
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
complete -c jev -n "__fish_jev_using_subcommand cache; and not __fish_seen_subcommand_from stats clear help" -f -a "clear" -d 'Remove the stored answers and embeddings; the local models\' files stay'
complete -c jev -n "__fish_jev_using_subcommand cache; and not __fish_seen_subcommand_from stats clear help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from stats" -l format -d 'A table on a terminal and JSON otherwise' -r -f -a "table\t''
json\t''"
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from stats" -l json -d 'Short for --format json'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from stats" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from clear" -l expired -d 'Only those past their time to live'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from clear" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "stats" -d 'Count the stored answers'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "clear" -d 'Remove the stored answers and embeddings; the local models\' files stay'
complete -c jev -n "__fish_jev_using_subcommand cache; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jev -n "__fish_jev_using_subcommand completions" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand man" -s h -l help -d 'Print help'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "noul" -d 'Ask a yes/no question, and get the probability of yes'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "choice" -d 'Pick one of a fixed set of options'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "score" -d 'Place something on ordered levels, from 0 for the lowest'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "box" -d 'Find where something is in an image (experimental)'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "evaluate" -d 'Ask several questions about one thing, from JSON'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "ask" -d 'Ask the questions in a pinned file; the call supplies only the facts'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "label" -d 'Fill in a spreadsheet\'s label column from the rows that have one; no account'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "group" -d 'Sort records into groups by meaning, and count them; no account'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "batch" -d 'Ask a question file about every row, record, file or hunk of a diff'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "grep" -d 'Print the lines for which the answer is yes'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "rank" -d 'Order files, lines or records, best first'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "review" -d 'Check a change against the team\'s rules, and gate the merge'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "guard" -d 'Supervise a coding agent, or judge one shell command'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "mcp" -d 'Serve the questions to an agent as MCP tools, over stdio'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "new" -d 'List the ready question files, or write one out'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "lint" -d 'Check question files and rules files, offline'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "test" -d 'Run the examples in question files and rules files'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "calibrate" -d 'Measure a question on labelled records, and find its thresholds'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "compare" -d 'Judge the same records two ways, and say which is better'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "learn" -d 'Learn a question file\'s answers from labelled records; no account'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "schema" -d 'Print the JSON Schema of question files'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "auth" -d 'Store, show or remove a provider\'s key'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "models" -d 'List the provider\'s models'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "doctor" -d 'Show each setting and where it came from, offline'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "log" -d 'Show recent decisions, or totals by day or question'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "cache" -d 'Show or clear the cache of answers'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "man" -d 'Print the manual page'
complete -c jev -n "__fish_jev_using_subcommand help; and not __fish_seen_subcommand_from noul choice score box evaluate ask label group batch grep rank review guard mcp new lint test calibrate compare learn schema auth models doctor log cache completions man help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
