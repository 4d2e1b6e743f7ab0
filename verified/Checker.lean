import Goren.Decode
import Goren.Words
/-! The program behind `verified/check`. It prints a line for each proof on its input. -/
open Goren

def Goren.Reason.text : Reason → String
  | .notOpen => "the game is over, or its stones do not fit the board"
  | .loserPasses => "the loser draws by passing too"
  | .noPass => "the certificate rests on a pass, but the last move was none"
  | .moveOutOfTurn => "the proof has a first move for the side that is not to move"
  | .noAnswer => "the proof has no answer"
  | .illegal p => s!"the proof plays {p.name}, which is not legal"
  | .opponentWins => "the opponent can win at once"
  | .unsoundPlan node => s!"plan {node} is not sound"
  | .planDoesNotHold node => s!"plan {node} does not hold"
  | .mayBeFoul p => s!"the defence counts on {p.name}, which may become a foul"
  | .sharedTurn node => s!"turn {node} is reached in a second position"
  | .noSuchNode node => s!"node {node} is missing, or not of use here"

def Goren.Refusal.text (refusal : Refusal) : String :=
  let place := if refusal.line.isEmpty then "" else s!"after {" ".intercalate (refusal.line.map Move.name)}, "
  place ++ refusal.reason.text

/-- Prints the verdict, and returns whether the proof is accepted. -/
def report (number : Nat) (words : Decode.Words) : IO Bool := do
  match Decode.proof words with
  | .error cause =>
    -- The cause may quote the file, which must not get to write a line of its own.
    let cause := cause.map fun letter => if letter < ' ' then ' ' else letter
    IO.println s!"Unreadable: proof {number}: {cause}. `goren verify` may say more."
    return false
  | .ok (setup, evidence) =>
    match check setup evidence with
    | .ok claim =>
      IO.println s!"Proved: {claim.text}. Position: {setup.text}"
      return true
    | .error refusal =>
      IO.println s!"Refused: proof {number}: {refusal.text}. Position: {setup.text}"
      return false

def main : IO UInt32 := do
  let input ← IO.getStdin
  let mut count := 0
  let mut allHold := true
  repeat
    let head ← input.read 4
    if head.isEmpty then break
    let length := 4 * Decode.Words.at head 0
    let words ← input.read length.toUSize
    count := count + 1
    if head.size < 4 ∨ words.size < length then
      IO.println s!"Unreadable: proof {count} is cut off."
      return 1
    allHold := (← report count words) && allHold
    (← IO.getStdout).flush
  if count = 0 then IO.println "Unreadable: the file holds no proof. `goren solve --proof FILE` writes one."
  return if count > 0 ∧ allHold then 0 else 1
