#compdef tracewalk
# Completion of tracewalk for zsh. The program says what can come next.

local program=${(Q)words[1]} line result=1
local -a answer offers
answer=("${(@f)$("${program/#\~\//$HOME/}" --complete-words "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
for line in "${(@)answer[2,-1]}"; do
	offers+=("${${line%$'\t'}/$'\t'/:}")
done

compset -P 1 '--[^=]#='
(($#offers)) && _describe -t words tracewalk offers && result=0
case $answer[1] in
files) _files && result=0 ;;
folders) _files -/ && result=0 ;;
programs) _command_names -e && result=0 ;;
esac
return result
