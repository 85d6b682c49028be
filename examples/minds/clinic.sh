# The patient and the doctor of clinic.map, in nothing but a shell.
while read -r question; do
  id=${question#*'"id":"'}
  case $question in
    *'"decision":"findSlot"'*) value=monday ;;
    *'"decision":"describeSymptoms"'*) value='a rash that itches' ;;
    *rash*) value=dermatology ;;
    *) value=cardiology ;;
  esac
  printf '{"id":"%s","value":"%s"}\n' "${id%%\"*}" "$value"
done
