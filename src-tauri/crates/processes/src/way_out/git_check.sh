# Succeeds if the git command would stop halfway, at a file that is read-only in the sandbox.
is_stuck() (
  if [ "$1" = -C ]; then cd "$2" && shift 2 || exit; fi
  command=$1
  shift
  case "$command $* " in
    *' -- '* | *' --abort '* | *' --continue '* | *' --help '*) exit 1 ;;
    'switch '* | 'checkout '* | 'merge '* | 'rebase '* | 'cherry-pick '* | 'revert '*) ;;
    'reset '*--hard* | 'reset '*--keep* | 'reset '*--merge*) ;;
    'stash  ' | 'stash -'* | 'stash push '* | 'stash save '* | 'stash pop '* | 'stash apply '*) ;;
    *) exit 1 ;;
  esac
  cd "$("$real" rev-parse --show-toplevel)" || exit
  # A branch that only a remote has is set up in the repository's settings.
  case "$# $command" in '1 switch' | '1 checkout')
    "$real" rev-parse -q --verify "$1^{commit}" > /dev/null ||
      [ -z "$("$real" for-each-ref "refs/remotes/*/$1")" ] ||
      [ -w "$("$real" rev-parse --git-path config)" ] || exit 0
  esac
  names() { "$real" -c core.quotePath=false diff --name-only --no-renames --no-relative "$@" --; }
  {
    case "$command $1" in
      'stash pop' | 'stash apply') names stash^ stash && set -- ;;
      'stash '*) names HEAD && set -- ;;
      'reset '*) names HEAD ;;
    esac
    for word; do
      case $word in -) word='@{-1}' ;; -*) continue ;; esac
      case $command in
        merge) names "HEAD...$word" ;;
        cherry-pick | revert) names "$word^" "$word" ;;
        *) names HEAD "$word" ;;
      esac
    done
  } | {
    while IFS= read -r file; do
      file=./$file
      while [ ! -e "$file" ] || [ -L "$file" ]; do file=${file%/*}; done
      [ -w "$file" ] || exit 0
    done
    exit 1
  }
) < /dev/null 2> /dev/null
