#!/usr/bin/env bash
# Keeps one comment on the pull request up to date with the report in the file REPORT.
set -euo pipefail
mark='<!-- jev review -->'
issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues

# The token goes by a file descriptor, since other processes can read a command line.
api() {
  curl --fail --silent --show-error --header @<(echo "Authorization: Bearer $TOKEN") \
    --header 'Content-Type: application/json' "$@"
}

# Anyone can write the mark, so only a bot's comment counts.
# shellcheck disable=SC2016
own='map(select(.user.type == "Bot" and (.body | startswith($mark))))[0].id // empty'
id=
for ((page = 1; ; page++)); do
  comments=$(api "$issues/$PULL_REQUEST/comments?per_page=100&page=$page")
  id=$(jq --arg mark "$mark" "$own" <<<"$comments")
  if [ -n "$id" ] || [ "$(jq length <<<"$comments")" -lt 100 ]; then break; fi
done

if [ -n "$id" ]; then
  request=(--request PATCH "$issues/comments/$id")
else
  request=("$issues/$PULL_REQUEST/comments")
fi
jq --null-input --arg mark "$mark" --rawfile report "$REPORT" '{body: ($mark + "\n" + $report)}' |
  api --data-binary @- "${request[@]}" >/dev/null
