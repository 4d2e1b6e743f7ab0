import Goren.Theorem
/-!
Reads the numbers that `crates/rules/examples/flatten.rs` writes and describes. The theorem holds
whatever comes of them, so nothing here needs trust. Lists and nodes are read in place when asked for.
-/
namespace Goren.Decode

abbrev Words := ByteArray

/-- Past the end every word is 0. -/
@[inline] def Words.at (words : Words) (i : Nat) : Nat :=
  let j := 4 * i
  ((words.get! j).toUInt32 ||| (words.get! (j + 1)).toUInt32 <<< 8 |||
    (words.get! (j + 2)).toUInt32 <<< 16 ||| (words.get! (j + 3)).toUInt32 <<< 24).toNat

/-- The counted list at `i`, whose items take `width` words each, and where it ends. -/
@[inline] def Words.list {α} (words : Words) (i width : Nat) (item : Nat → α) : List α × Nat :=
  let count := min (words.at i) words.size
  (count.foldRev (fun k _ later => item (i + 1 + width * k) :: later) [], i + 1 + width * count)

def passCode := 1022
def noneCode := 1023

@[inline] def pointOf (code : Nat) : Point := ⟨(code / 32 : Nat), (code % 32 : Nat)⟩

@[inline] def codeOf (p : Point) : Nat := (32 * p.column + p.row).natAbs

def moveOf (code : Nat) : Move := if code = passCode then .pass else .place (pointOf code)

def colorOf (code : Nat) : Color := if code = 0 then .black else .white

/-! ## Wins -/

/-- The symmetry that applies `t` and then `s`. -/
@[inline] def compose (s t : Nat) : Nat :=
  s ^^^ if s < 4 then t else t / 4 * 4 + t % 2 * 2 + t / 2 % 2

@[inline] def invert (s : Nat) : Nat := if s = 5 then 6 else if s = 6 then 5 else s

structure Lists where
  words : Words
  table : Nat
  size : Nat

namespace Lists

@[inline] def image (lists : Lists) (s : Nat) (p : Point) : Point := (Symmetry.ofNumber s).apply lists.size p

/-- The word of the entry for a reply, among `count` entries from the word `first` on; or 0. -/
def find (words : Words) (reply first count : Nat) : Nat :=
  if count = 0 then 0 else
  let middle := first + 2 * (count / 2)
  let found := words.at middle / 65536
  if found = reply then middle
  else if reply < found then find words reply first (count / 2)
  else find words reply (middle + 2) (count - count / 2 - 1)

@[inline] def entry (lists : Lists) (link reply : Nat) : Nat :=
  let start := lists.words.at (lists.table + link / 8)
  find lists.words reply (start + 1) (lists.words.at start)

def answer (lists : Lists) (link : Nat) (reply : Move) : Option Win.Answer :=
  let own := lists.entry link <| match reply with
    | .pass => passCode
    | .place p => codeOf (lists.image (invert (link % 8)) p)
  let entry := if own = 0 then lists.entry link noneCode else own
  let move := lists.words.at entry % 65536
  let next := lists.words.at (entry + 1)
  if entry = 0 ∨ move = noneCode then none
  else some ⟨lists.image (link % 8) (pointOf move), next / 8 * 8 + compose (link % 8) (next % 8)⟩

/-- If a pass has an answer of its own, its zone says nothing about `otherwise`. -/
def listed (lists : Lists) (link : Nat) : List Point :=
  if lists.entry link passCode ≠ 0 then points lists.size else
  let (codes, _) := lists.words.list (lists.words.at (lists.table + link / 8)) 2 (lists.words.at · / 65536)
  (codes.filter (· < passCode)).map fun code => lists.image (link % 8) (pointOf code)

/-- List 0 is empty, and so the same under every symmetry. -/
def mirrors (lists : Lists) (link : Nat) (m : Symmetry) (reply : Point) : Bool :=
  let s := 4 * m.swaps.toNat + 2 * m.flipsRow.toNat + m.flipsColumn.toNat
  match lists.answer link (.place reply), lists.answer link (.place (lists.image s reply)) with
  | some a, some b => b.move = lists.image s a.move && b.list / 8 = a.list / 8 &&
      (a.list / 8 = 0 || b.list % 8 = compose s (a.list % 8))
  | _, _ => false

end Lists

def strategy (words : Words) (i size : Nat) : Win.Strategy :=
  let lists : Lists := ⟨words, i + 3, size⟩
  { winner := colorOf (words.at 0)
    first := if words.at i = noneCode then none else some (pointOf (words.at i))
    firstList := words.at (i + 1)
    answer := lists.answer
    listed := lists.listed
    mirrors := lists.mirrors }

/-! ## Draws -/

def node (words : Words) (i : Nat) : Draw.Node :=
  let point (i : Nat) := pointOf (words.at i)
  let blocks (i : Nat) := (words.list i 2 fun i => (point i, words.at (i + 1))).1
  match words.at i with
  | 0 =>
    let (pairs, next) := words.list (i + 1) 2 fun i => (point i, point (i + 1))
    .join pairs (words.list next 1 words.at).1
  | 1 => .choice (blocks (i + 1))
  | 2 => .swap (words.at (i + 1)) (point (i + 2)) (point (i + 3))
  | 3 => .mirror (words.at (i + 1)) (words.at (i + 2))
  | _ =>
    let (answers, next) := words.list (i + 1) 3 fun i => (point i, moveOf (words.at (i + 1)), words.at (i + 2))
    .turn answers (blocks next)

def certificate (words : Words) (i : Nat) : Draw.Certificate where
  restsOnPass := words.at i ≠ 0
  defence c :=
    let first := if c = .black then i + 1 else i + 3
    (moveOf (words.at first), words.at (first + 1))
  nodeCount := words.at (i + 5)
  node number := if number < words.at (i + 5) then node words (words.at (i + 6 + number)) else .choice []

/-- A proof, or why it cannot be read. -/
def proof (words : Words) : Except String (Setup × Evidence) := do
  if words.at 0 > 2 then
    throw (.ofList ((List.range' 1 (words.size / 4 - 1)).map (.ofNat <| words.at ·)))
  let some rule := [Rule.freestyle, .standard, .renju, .caro, .caroOverline][words.at 1]?
    | throw "its rule is unknown"
  if words.at 4 > 1 then throw "its moves end in two passes, so the game is over"
  let (black, i) := words.list 5 1 (pointOf <| words.at ·)
  let (white, i) := words.list i 1 (pointOf <| words.at ·)
  let size := words.at 2
  let setup : Setup := { rule, size, black, white, toMove := colorOf (words.at 3), afterPass := words.at 4 = 1 }
  return (setup, if words.at 0 = 2 then .draw (certificate words i) else .win (strategy words i size))

end Goren.Decode
