import Goren.Rules
/-! Setups and claims in words. A reader trusts these lines to say what was checked. -/
namespace Goren

def Rule.name : Rule → String
  | .freestyle => "freestyle"
  | .standard => "standard"
  | .renju => "renju"
  | .caro => "caro"
  | .caroOverline => "caro-overline"

def Color.name : Color → String
  | .black => "Black"
  | .white => "White"

def Point.name (p : Point) : String :=
  s!"{Char.ofNat ('a'.toNat + p.column.toNat)}{p.row + 1}"

def Move.name : Move → String
  | .pass => "pass"
  | .place p => p.name

/-- As goren reads a position. -/
def Setup.text (s : Setup) : String :=
  let stones (key : String) (ps : List Point) :=
    if ps.isEmpty then "" else s!" {key}={",".intercalate (ps.map Point.name)}"
  s!"{s.rule.name} {s.size}x{s.size}{stones "black" s.black}{stones "white" s.white}" ++
    s!" to-move={s.toMove.name.toLower}{if s.afterPass then ", after a pass" else ""}"

def Claim.text : Claim → String
  | .wins winner 1 => s!"{winner.name} wins within 1 ply"
  | .wins winner plies => s!"{winner.name} wins within {plies} plies"
  | .draw => "neither side can force a win"

end Goren
