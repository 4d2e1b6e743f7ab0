import Goren.Words
/-!
Runs the rules themselves, so that tests can hold them against goren's referee. It answers each line:

    fouls 15 f8,g8,h9,h10 a1     the points forbidden to Black, given the black stones and the white
    game renju 15 h8 pass i9     the result and the move that decided it, or `open`
-/
open Goren

def readPoint (text : String) : Option Point := do
  let letter :: digits := text.toList | none
  return ⟨letter.toNat - 'a'.toNat, (← (String.ofList digits).toNat?) - 1⟩

def readPoints (text : String) : Option (List Point) :=
  ((text.splitOn ",").filter (· ≠ "")).mapM readPoint

def readMove (text : String) : Option Move :=
  if text = "pass" then some .pass else (readPoint text).map .place

def result (played : Nat) : Game → List Move → String
  | .won winner, _ => s!"{winner.name.toLower} {played}"
  | .drawn, _ => s!"draw {played}"
  | .goesOn _, [] => "open"
  | .goesOn now, move :: later => result (played + 1) (now.play move) later

def answer : List String → Option String
  | ["fouls", size, black, white] => do
    let s : Setup := ⟨.renju, ← size.toNat?, ← readPoints black, ← readPoints white, .black, false⟩
    -- The same board, without a search of the lists for each point.
    let cells := (points s.size).toArray.map s.board
    let b : Board := fun p => if p.isOn s.size then cells.getD (p.column * s.size + p.row).toNat .outside else .outside
    let fouls := (points s.size).filter fun p => b p = .free && b.isFoul .renju .black p
    return " ".intercalate (fouls.map Point.name)
  | "game" :: name :: size :: moves => do
    let rule ← [Rule.freestyle, .standard, .renju, .caro, .caroOverline].find? (·.name = name)
    return result 0 (Setup.game ⟨rule, ← size.toNat?, [], [], .black, false⟩) (← moves.mapM readMove)
  | _ => none

def main : IO UInt32 := do
  let input ← IO.getStdin
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let some text := answer ((line.replace "\n" "").splitOn " ")
      | IO.eprintln s!"This is no question; Referee.lean gives the two forms: {line}"; return 1
    IO.println text
  return 0
