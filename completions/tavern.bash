# Written by `tavern completions` from the command tree; do not edit.
# Takes the words typed so far, the unfinished one last, and sets `choices`.
_tavern_choices() {
    local at=tavern before= word
    while [ $# -gt 1 ]; do
        word=$1
        case $at in
            'tavern'|'tavern sigils'|'tavern threes'|'tavern kings-ascent'|'tavern queens-ascent'|'tavern captain'|'tavern hex'|'tavern morris'|'tavern pot'|'tavern cache') case $word in -*|help) ;; *) at="$at $word" ;; esac ;;
        esac
        before=$word
        shift
    done
    word=$1
    case $word in --*=*) before=${word%%=*} word= ;; esac
    case "$at/$before/$word" in
        'tavern/'*/-*) choices='--help --json --version' ;;
        'tavern/'*) choices='sigils threes kings-ascent queens-ascent captain hex morris pot replay table rules batch cache completions help' ;;
        'tavern sigils/'*/-*) choices='--help --json' ;;
        'tavern sigils/'*) choices='validate odds solve settle seal deal help' ;;
        'tavern sigils validate/--seal/'*) choices='' ;;
        'tavern sigils validate/--key/'*) choices='' ;;
        'tavern sigils validate/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half' ;;
        'tavern sigils validate/--house/'*) choices='<files>' ;;
        'tavern sigils validate/'*/-*) choices='--help --json --seal --key --rule --house' ;;
        'tavern sigils validate/'*) choices='mind body soul air earth fire water sun moon' ;;
        'tavern sigils odds/--mine/'*) choices='mind body soul air earth fire water sun moon' ;;
        'tavern sigils odds/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half' ;;
        'tavern sigils odds/--house/'*) choices='<files>' ;;
        'tavern sigils odds/'*/-*) choices='--help --json --mine --rule --house' ;;
        'tavern sigils odds/'*) choices='mind body soul air earth fire water sun moon' ;;
        'tavern sigils solve/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half' ;;
        'tavern sigils solve/--house/'*) choices='<files>' ;;
        'tavern sigils solve/--time-limit/'*) choices='' ;;
        'tavern sigils solve/'*/-*) choices='--help --json --rule --house --time-limit' ;;
        'tavern sigils solve/'*) choices='mind body soul air earth fire water sun moon' ;;
        'tavern sigils settle/--dealer/'*) choices='mind body soul air earth fire water sun moon' ;;
        'tavern sigils settle/--paid/'*) choices='' ;;
        'tavern sigils settle/--dealer-ante/'*) choices='' ;;
        'tavern sigils settle/--double-ante/'*) choices='' ;;
        'tavern sigils settle/--seal/'*) choices='' ;;
        'tavern sigils settle/--key/'*) choices='' ;;
        'tavern sigils settle/--player/'*) choices='' ;;
        'tavern sigils settle/--hand/'*) choices='' ;;
        'tavern sigils settle/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half' ;;
        'tavern sigils settle/--house/'*) choices='<files>' ;;
        'tavern sigils settle/'*/-*) choices='--help --json --dealer --paid --dealer-ante --double-ante --seal --key --player --hand --rule --house' ;;
        'tavern sigils settle/'*) choices='' ;;
        'tavern sigils seal/--key/'*) choices='' ;;
        'tavern sigils seal/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half' ;;
        'tavern sigils seal/--house/'*) choices='<files>' ;;
        'tavern sigils seal/'*/-*) choices='--help --json --key --rule --house' ;;
        'tavern sigils seal/'*) choices='mind body soul air earth fire water sun moon' ;;
        'tavern sigils deal/--seed/'*) choices='' ;;
        'tavern sigils deal/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half' ;;
        'tavern sigils deal/--house/'*) choices='<files>' ;;
        'tavern sigils deal/'*/-*) choices='--help --json --seed --rule --house' ;;
        'tavern sigils deal/'*) choices='' ;;
        'tavern threes/'*/-*) choices='--help --json' ;;
        'tavern threes/'*) choices='validate odds solve settle help' ;;
        'tavern threes validate/--dice/'*) choices='' ;;
        'tavern threes validate/--rule/'*) choices='zero=wins zero=loses odd=seat odd=carry' ;;
        'tavern threes validate/--house/'*) choices='<files>' ;;
        'tavern threes validate/'*/-*) choices='--help --json --dice --two-tables --rule --house' ;;
        'tavern threes validate/'*) choices='' ;;
        'tavern threes odds/--players/'*) choices='' ;;
        'tavern threes odds/--pot/'*) choices='' ;;
        'tavern threes odds/--call/'*) choices='' ;;
        'tavern threes odds/--dice/'*) choices='' ;;
        'tavern threes odds/--player/'*) choices='' ;;
        'tavern threes odds/--hand/'*) choices='' ;;
        'tavern threes odds/--rule/'*) choices='zero=wins zero=loses odd=seat odd=carry' ;;
        'tavern threes odds/--house/'*) choices='<files>' ;;
        'tavern threes odds/--time-limit/'*) choices='' ;;
        'tavern threes odds/'*/-*) choices='--help --json --players --pot --call --dice --two-tables --player --hand --rule --house --time-limit' ;;
        'tavern threes odds/'*) choices='' ;;
        'tavern threes solve/--kept/'*) choices='' ;;
        'tavern threes solve/--beat/'*) choices='' ;;
        'tavern threes solve/--against/'*) choices='' ;;
        'tavern threes solve/--dice/'*) choices='' ;;
        'tavern threes solve/--rule/'*) choices='zero=wins zero=loses odd=seat odd=carry' ;;
        'tavern threes solve/--house/'*) choices='<files>' ;;
        'tavern threes solve/--time-limit/'*) choices='' ;;
        'tavern threes solve/'*/-*) choices='--help --json --kept --beat --against --dice --two-tables --rule --house --time-limit' ;;
        'tavern threes solve/'*) choices='' ;;
        'tavern threes settle/--pot/'*) choices='' ;;
        'tavern threes settle/--paid/'*) choices='' ;;
        'tavern threes settle/--dice/'*) choices='' ;;
        'tavern threes settle/--player/'*) choices='' ;;
        'tavern threes settle/--hand/'*) choices='' ;;
        'tavern threes settle/--rule/'*) choices='zero=wins zero=loses odd=seat odd=carry' ;;
        'tavern threes settle/--house/'*) choices='<files>' ;;
        'tavern threes settle/'*/-*) choices='--help --json --pot --paid --dice --two-tables --player --hand --rule --house' ;;
        'tavern threes settle/'*) choices='' ;;
        'tavern kings-ascent/'*/-*) choices='--help --json' ;;
        'tavern kings-ascent/'*) choices='validate settle challenges odds solve help' ;;
        'tavern kings-ascent validate/--monarch/'*) choices='' ;;
        'tavern kings-ascent validate/--contender/'*) choices='' ;;
        'tavern kings-ascent validate/--shows/'*) choices='' ;;
        'tavern kings-ascent validate/--plays/'*) choices='' ;;
        'tavern kings-ascent validate/--rule/'*) choices='wrap=off wrap=on' ;;
        'tavern kings-ascent validate/--house/'*) choices='<files>' ;;
        'tavern kings-ascent validate/'*/-*) choices='--help --json --monarch --contender --shows --plays --rule --house' ;;
        'tavern kings-ascent validate/'*) choices='' ;;
        'tavern kings-ascent settle/--shows/'*) choices='' ;;
        'tavern kings-ascent settle/--plays/'*) choices='' ;;
        'tavern kings-ascent settle/--calls/'*) choices='higher lower' ;;
        'tavern kings-ascent settle/--pot/'*) choices='' ;;
        'tavern kings-ascent settle/--rule/'*) choices='wrap=off wrap=on' ;;
        'tavern kings-ascent settle/--house/'*) choices='<files>' ;;
        'tavern kings-ascent settle/'*/-*) choices='--help --json --shows --plays --calls --pot --rule --house' ;;
        'tavern kings-ascent settle/'*) choices='' ;;
        'tavern kings-ascent challenges/--player/'*) choices='' ;;
        'tavern kings-ascent challenges/--hand/'*) choices='' ;;
        'tavern kings-ascent challenges/--rule/'*) choices='wrap=off wrap=on' ;;
        'tavern kings-ascent challenges/--house/'*) choices='<files>' ;;
        'tavern kings-ascent challenges/'*/-*) choices='--help --json --free --no-free --player --hand --rule --house' ;;
        'tavern kings-ascent challenges/'*) choices='' ;;
        'tavern kings-ascent odds/--shows/'*) choices='' ;;
        'tavern kings-ascent odds/--contender/'*) choices='' ;;
        'tavern kings-ascent odds/--race/'*) choices='' ;;
        'tavern kings-ascent odds/--scores/'*) choices='' ;;
        'tavern kings-ascent odds/--rule/'*) choices='wrap=off wrap=on' ;;
        'tavern kings-ascent odds/--house/'*) choices='<files>' ;;
        'tavern kings-ascent odds/--time-limit/'*) choices='' ;;
        'tavern kings-ascent odds/'*/-*) choices='--help --json --shows --contender --race --scores --rule --house --time-limit' ;;
        'tavern kings-ascent odds/'*) choices='' ;;
        'tavern kings-ascent solve/--monarch/'*) choices='' ;;
        'tavern kings-ascent solve/--contender/'*) choices='' ;;
        'tavern kings-ascent solve/--scores/'*) choices='' ;;
        'tavern kings-ascent solve/--rule/'*) choices='wrap=off wrap=on' ;;
        'tavern kings-ascent solve/--house/'*) choices='<files>' ;;
        'tavern kings-ascent solve/--time-limit/'*) choices='' ;;
        'tavern kings-ascent solve/'*/-*) choices='--help --json --monarch --contender --scores --rule --house --time-limit' ;;
        'tavern kings-ascent solve/'*) choices='' ;;
        'tavern queens-ascent/'*/-*) choices='--help --json' ;;
        'tavern queens-ascent/'*) choices='validate settle challenges odds solve help' ;;
        'tavern queens-ascent validate/--monarch/'*) choices='' ;;
        'tavern queens-ascent validate/--contender/'*) choices='' ;;
        'tavern queens-ascent validate/--shows/'*) choices='' ;;
        'tavern queens-ascent validate/--plays/'*) choices='' ;;
        'tavern queens-ascent validate/--rule/'*) choices='' ;;
        'tavern queens-ascent validate/--house/'*) choices='<files>' ;;
        'tavern queens-ascent validate/'*/-*) choices='--help --json --monarch --contender --shows --plays --jokers --no-jokers --rule --house' ;;
        'tavern queens-ascent validate/'*) choices='' ;;
        'tavern queens-ascent settle/--shows/'*) choices='' ;;
        'tavern queens-ascent settle/--plays/'*) choices='' ;;
        'tavern queens-ascent settle/--calls/'*) choices='higher lower' ;;
        'tavern queens-ascent settle/--pot/'*) choices='' ;;
        'tavern queens-ascent settle/--rule/'*) choices='' ;;
        'tavern queens-ascent settle/--house/'*) choices='<files>' ;;
        'tavern queens-ascent settle/'*/-*) choices='--help --json --shows --plays --calls --pot --jokers --no-jokers --rule --house' ;;
        'tavern queens-ascent settle/'*) choices='' ;;
        'tavern queens-ascent challenges/--player/'*) choices='' ;;
        'tavern queens-ascent challenges/--hand/'*) choices='' ;;
        'tavern queens-ascent challenges/--rule/'*) choices='' ;;
        'tavern queens-ascent challenges/--house/'*) choices='<files>' ;;
        'tavern queens-ascent challenges/'*/-*) choices='--help --json --free --no-free --player --hand --rule --house' ;;
        'tavern queens-ascent challenges/'*) choices='' ;;
        'tavern queens-ascent odds/--shows/'*) choices='' ;;
        'tavern queens-ascent odds/--contender/'*) choices='' ;;
        'tavern queens-ascent odds/--holding/'*) choices='' ;;
        'tavern queens-ascent odds/--seen/'*) choices='' ;;
        'tavern queens-ascent odds/--rule/'*) choices='' ;;
        'tavern queens-ascent odds/--house/'*) choices='<files>' ;;
        'tavern queens-ascent odds/--time-limit/'*) choices='' ;;
        'tavern queens-ascent odds/'*/-*) choices='--help --json --shows --contender --holding --seen --jokers --no-jokers --rule --house --time-limit' ;;
        'tavern queens-ascent odds/'*) choices='' ;;
        'tavern queens-ascent solve/--monarch/'*) choices='' ;;
        'tavern queens-ascent solve/--contender/'*) choices='' ;;
        'tavern queens-ascent solve/--scores/'*) choices='' ;;
        'tavern queens-ascent solve/--rule/'*) choices='' ;;
        'tavern queens-ascent solve/--house/'*) choices='<files>' ;;
        'tavern queens-ascent solve/--time-limit/'*) choices='' ;;
        'tavern queens-ascent solve/'*/-*) choices='--help --json --monarch --contender --scores --jokers --no-jokers --rule --house --time-limit' ;;
        'tavern queens-ascent solve/'*) choices='' ;;
        'tavern captain/'*/-*) choices='--help --json' ;;
        'tavern captain/'*) choices='validate settle odds solve talk help' ;;
        'tavern captain validate/--dealer/'*) choices='' ;;
        'tavern captain validate/--discards/'*) choices='' ;;
        'tavern captain validate/--player/'*) choices='' ;;
        'tavern captain validate/--hand/'*) choices='' ;;
        'tavern captain validate/--rule/'*) choices='jokers=blank jokers=wild tie=push tie=dealer' ;;
        'tavern captain validate/--house/'*) choices='<files>' ;;
        'tavern captain validate/'*/-*) choices='--help --json --dealer --discards --redraw --no-redraw --player --hand --rule --house' ;;
        'tavern captain validate/'*) choices='' ;;
        'tavern captain settle/--captain/'*) choices='' ;;
        'tavern captain settle/--dealer/'*) choices='' ;;
        'tavern captain settle/--pot/'*) choices='' ;;
        'tavern captain settle/--rule/'*) choices='jokers=blank jokers=wild tie=push tie=dealer' ;;
        'tavern captain settle/--house/'*) choices='<files>' ;;
        'tavern captain settle/'*/-*) choices='--help --json --captain --dealer --pot --rule --house' ;;
        'tavern captain settle/'*) choices='' ;;
        'tavern captain odds/--captain/'*) choices='' ;;
        'tavern captain odds/--players/'*) choices='' ;;
        'tavern captain odds/--discards/'*) choices='' ;;
        'tavern captain odds/--seen/'*) choices='' ;;
        'tavern captain odds/--rule/'*) choices='jokers=blank jokers=wild tie=push tie=dealer' ;;
        'tavern captain odds/--house/'*) choices='<files>' ;;
        'tavern captain odds/--time-limit/'*) choices='' ;;
        'tavern captain odds/'*/-*) choices='--help --json --captain --players --discards --seen --rule --house --time-limit' ;;
        'tavern captain odds/'*) choices='' ;;
        'tavern captain solve/--dealer/'*) choices='' ;;
        'tavern captain solve/--discards/'*) choices='' ;;
        'tavern captain solve/--player/'*) choices='' ;;
        'tavern captain solve/--hand/'*) choices='' ;;
        'tavern captain solve/--rule/'*) choices='jokers=blank jokers=wild tie=push tie=dealer' ;;
        'tavern captain solve/--house/'*) choices='<files>' ;;
        'tavern captain solve/--time-limit/'*) choices='' ;;
        'tavern captain solve/'*/-*) choices='--help --json --dealer --discards --redraw --no-redraw --player --hand --rule --house --time-limit' ;;
        'tavern captain solve/'*) choices='' ;;
        'tavern captain talk/--rule/'*) choices='jokers=blank jokers=wild tie=push tie=dealer' ;;
        'tavern captain talk/--house/'*) choices='<files>' ;;
        'tavern captain talk/'*/-*) choices='--help --json --rule --house' ;;
        'tavern captain talk/'*) choices='' ;;
        'tavern hex/'*/-*) choices='--help --json' ;;
        'tavern hex/'*) choices='validate solve settle help' ;;
        'tavern hex validate/--file/'*) choices='<files>' ;;
        'tavern hex validate/--game/'*) choices='' ;;
        'tavern hex validate/--black/'*) choices='' ;;
        'tavern hex validate/--white/'*) choices='' ;;
        'tavern hex validate/--to-move/'*) choices='black white' ;;
        'tavern hex validate/--size/'*) choices='' ;;
        'tavern hex validate/--first/'*) choices='black white' ;;
        'tavern hex validate/--black-joins/'*) choices='top-bottom left-right' ;;
        'tavern hex validate/--rule/'*) choices='swap=off swap=on' ;;
        'tavern hex validate/--house/'*) choices='<files>' ;;
        'tavern hex validate/'*/-*) choices='--help --json --file --game --black --white --to-move --size --first --black-joins --rule --house' ;;
        'tavern hex validate/'*) choices='' ;;
        'tavern hex solve/--file/'*) choices='<files>' ;;
        'tavern hex solve/--game/'*) choices='' ;;
        'tavern hex solve/--black/'*) choices='' ;;
        'tavern hex solve/--white/'*) choices='' ;;
        'tavern hex solve/--to-move/'*) choices='black white' ;;
        'tavern hex solve/--size/'*) choices='' ;;
        'tavern hex solve/--first/'*) choices='black white' ;;
        'tavern hex solve/--black-joins/'*) choices='top-bottom left-right' ;;
        'tavern hex solve/--rule/'*) choices='swap=off swap=on' ;;
        'tavern hex solve/--house/'*) choices='<files>' ;;
        'tavern hex solve/--time-limit/'*) choices='' ;;
        'tavern hex solve/'*/-*) choices='--help --json --file --game --black --white --to-move --size --first --black-joins --all --rule --house --time-limit' ;;
        'tavern hex solve/'*) choices='' ;;
        'tavern hex settle/--file/'*) choices='<files>' ;;
        'tavern hex settle/--game/'*) choices='' ;;
        'tavern hex settle/--black/'*) choices='' ;;
        'tavern hex settle/--white/'*) choices='' ;;
        'tavern hex settle/--to-move/'*) choices='black white' ;;
        'tavern hex settle/--size/'*) choices='' ;;
        'tavern hex settle/--first/'*) choices='black white' ;;
        'tavern hex settle/--black-joins/'*) choices='top-bottom left-right' ;;
        'tavern hex settle/--pot/'*) choices='' ;;
        'tavern hex settle/--rule/'*) choices='swap=off swap=on' ;;
        'tavern hex settle/--house/'*) choices='<files>' ;;
        'tavern hex settle/--time-limit/'*) choices='' ;;
        'tavern hex settle/'*/-*) choices='--help --json --file --game --black --white --to-move --size --first --black-joins --pot --rule --house --time-limit' ;;
        'tavern hex settle/'*) choices='' ;;
        'tavern morris/'*/-*) choices='--help --json' ;;
        'tavern morris/'*) choices='validate moves solve settle help' ;;
        'tavern morris validate/--file/'*) choices='<files>' ;;
        'tavern morris validate/--white/'*) choices='' ;;
        'tavern morris validate/--black/'*) choices='' ;;
        'tavern morris validate/--white-hand/'*) choices='' ;;
        'tavern morris validate/--black-hand/'*) choices='' ;;
        'tavern morris validate/--to-move/'*) choices='white black' ;;
        'tavern morris validate/--rule/'*) choices='removal=must removal=may double-mill=one double-mill=two repetition=off repetition=draw' ;;
        'tavern morris validate/--house/'*) choices='<files>' ;;
        'tavern morris validate/'*/-*) choices='--help --json --file --white --black --white-hand --black-hand --to-move --rule --house' ;;
        'tavern morris validate/'*) choices='' ;;
        'tavern morris moves/--file/'*) choices='<files>' ;;
        'tavern morris moves/--white/'*) choices='' ;;
        'tavern morris moves/--black/'*) choices='' ;;
        'tavern morris moves/--white-hand/'*) choices='' ;;
        'tavern morris moves/--black-hand/'*) choices='' ;;
        'tavern morris moves/--to-move/'*) choices='white black' ;;
        'tavern morris moves/--depth/'*) choices='' ;;
        'tavern morris moves/--rule/'*) choices='removal=must removal=may double-mill=one double-mill=two repetition=off repetition=draw' ;;
        'tavern morris moves/--house/'*) choices='<files>' ;;
        'tavern morris moves/--time-limit/'*) choices='' ;;
        'tavern morris moves/'*/-*) choices='--help --json --file --white --black --white-hand --black-hand --to-move --depth --rule --house --time-limit' ;;
        'tavern morris moves/'*) choices='' ;;
        'tavern morris solve/--file/'*) choices='<files>' ;;
        'tavern morris solve/--white/'*) choices='' ;;
        'tavern morris solve/--black/'*) choices='' ;;
        'tavern morris solve/--white-hand/'*) choices='' ;;
        'tavern morris solve/--black-hand/'*) choices='' ;;
        'tavern morris solve/--to-move/'*) choices='white black' ;;
        'tavern morris solve/--rule/'*) choices='removal=must removal=may double-mill=one double-mill=two repetition=off repetition=draw' ;;
        'tavern morris solve/--house/'*) choices='<files>' ;;
        'tavern morris solve/--time-limit/'*) choices='' ;;
        'tavern morris solve/'*/-*) choices='--help --json --file --white --black --white-hand --black-hand --to-move --rule --house --time-limit' ;;
        'tavern morris solve/'*) choices='' ;;
        'tavern morris settle/--file/'*) choices='<files>' ;;
        'tavern morris settle/--white/'*) choices='' ;;
        'tavern morris settle/--black/'*) choices='' ;;
        'tavern morris settle/--white-hand/'*) choices='' ;;
        'tavern morris settle/--black-hand/'*) choices='' ;;
        'tavern morris settle/--to-move/'*) choices='white black' ;;
        'tavern morris settle/--pot/'*) choices='' ;;
        'tavern morris settle/--rule/'*) choices='removal=must removal=may double-mill=one double-mill=two repetition=off repetition=draw' ;;
        'tavern morris settle/--house/'*) choices='<files>' ;;
        'tavern morris settle/--time-limit/'*) choices='' ;;
        'tavern morris settle/'*/-*) choices='--help --json --file --white --black --white-hand --black-hand --to-move --pot --rule --house --time-limit' ;;
        'tavern morris settle/'*) choices='' ;;
        'tavern pot/'*/-*) choices='--help --json' ;;
        'tavern pot/'*) choices='split settle odds square help' ;;
        'tavern pot split/--ways/'*) choices='' ;;
        'tavern pot split/--player/'*) choices='' ;;
        'tavern pot split/--hand/'*) choices='' ;;
        'tavern pot split/'*/-*) choices='--help --json --ways --player --hand' ;;
        'tavern pot split/'*) choices='' ;;
        'tavern pot settle/--sheet/'*) choices='' ;;
        'tavern pot settle/--player/'*) choices='' ;;
        'tavern pot settle/--hand/'*) choices='' ;;
        'tavern pot settle/'*/-*) choices='--help --json --highest --sheet --player --hand' ;;
        'tavern pot settle/'*) choices='<files>' ;;
        'tavern pot odds/--pot/'*) choices='' ;;
        'tavern pot odds/--call/'*) choices='' ;;
        'tavern pot odds/--chance/'*) choices='' ;;
        'tavern pot odds/'*/-*) choices='--help --json --pot --call --chance' ;;
        'tavern pot odds/'*) choices='' ;;
        'tavern pot square/--player/'*) choices='' ;;
        'tavern pot square/--hand/'*) choices='' ;;
        'tavern pot square/'*/-*) choices='--help --json --player --hand' ;;
        'tavern pot square/'*) choices='' ;;
        'tavern replay/--as/'*) choices='' ;;
        'tavern replay/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half zero=wins zero=loses odd=seat odd=carry wrap=off wrap=on jokers=blank jokers=wild tie=push tie=dealer swap=off swap=on removal=must removal=may double-mill=one double-mill=two repetition=off repetition=draw' ;;
        'tavern replay/--house/'*) choices='<files>' ;;
        'tavern replay/--time-limit/'*) choices='' ;;
        'tavern replay/'*/-*) choices='--help --json --as --rule --house --time-limit' ;;
        'tavern replay/'*) choices='<files>' ;;
        'tavern table/--as/'*) choices='' ;;
        'tavern table/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half zero=wins zero=loses odd=seat odd=carry wrap=off wrap=on jokers=blank jokers=wild tie=push tie=dealer swap=off swap=on removal=must removal=may double-mill=one double-mill=two repetition=off repetition=draw' ;;
        'tavern table/--house/'*) choices='<files>' ;;
        'tavern table/--time-limit/'*) choices='' ;;
        'tavern table/'*/-*) choices='--help --json --as --rule --house --time-limit' ;;
        'tavern table/'*) choices='<files>' ;;
        'tavern rules/--rule/'*) choices='moon=far-end moon=both-ends moon=far-free extra=winners extra=anyone closest=places closest=distance share=equal share=half zero=wins zero=loses odd=seat odd=carry wrap=off wrap=on jokers=blank jokers=wild tie=push tie=dealer swap=off swap=on removal=must removal=may double-mill=one double-mill=two repetition=off repetition=draw' ;;
        'tavern rules/--house/'*) choices='<files>' ;;
        'tavern rules/'*/-*) choices='--help --json --rule --house' ;;
        'tavern rules/'*) choices='sigils threes kings-ascent queens-ascent captain hex morris pot' ;;
        'tavern batch/--time-limit/'*) choices='' ;;
        'tavern batch/'*/-*) choices='--help --json --no-files --time-limit' ;;
        'tavern batch/'*) choices='<files>' ;;
        'tavern cache/'*/-*) choices='--help --json' ;;
        'tavern cache/'*) choices='info clear build help' ;;
        'tavern cache info/'*/-*) choices='--help --json' ;;
        'tavern cache info/'*) choices='' ;;
        'tavern cache clear/'*/-*) choices='--help --json --all' ;;
        'tavern cache clear/'*) choices='' ;;
        'tavern cache build/--stones/'*) choices='' ;;
        'tavern cache build/--rule/'*) choices='removal=must removal=may double-mill=one double-mill=two repetition=off repetition=draw' ;;
        'tavern cache build/--house/'*) choices='<files>' ;;
        'tavern cache build/--time-limit/'*) choices='' ;;
        'tavern cache build/'*/-*) choices='--help --json --stones --rule --house --time-limit' ;;
        'tavern cache build/'*) choices='morris' ;;
        'tavern completions/'*/-*) choices='--help --json' ;;
        'tavern completions/'*) choices='bash zsh fish' ;;
    esac
}

_tavern() {
    # Split the line here, because bash would also split it at each = and :.
    local line=${COMP_LINE:0:COMP_POINT} typed choices= choice
    read -ra typed <<< "$line"
    [[ $line == *[[:space:]] ]] && typed+=("")
    _tavern_choices "${typed[@]:1}"
    local whole=${typed[${#typed[@]} - 1]}
    [[ $whole == --*=* ]] && whole=${whole#*=}
    whole=${whole##*[,\"\']}
    COMPREPLY=()
    if [[ $choices == '<files>' ]]; then
        compopt -o default 2> /dev/null
        return
    fi
    for choice in $choices; do
        [[ $choice == "$whole"* ]] && COMPREPLY+=("$2${choice#"$whole"}")
    done
    return 0
}

complete -F _tavern tavern
