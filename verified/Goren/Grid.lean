import Goren.Basic
/-!
A board in bytes. A column takes 32 of them, and six empty columns come first, so that five steps
from any point reach no other point by going round an edge.
-/
namespace Goren

@[inline] def Point.index (p : Point) : Nat := (32 * p.column + p.row + 192).natAbs

@[inline] def Direction.stride : Direction → Nat
  | .across => 32 | .up => 1 | .rising => 33 | .falling => 31

@[inline] def Cell.ofCode : Nat → Cell
  | 0 => .outside | 1 => .free | 2 => .stone .black | _ => .stone .white

@[inline] def codeAt (bytes : ByteArray) (j : Nat) : Nat := (bytes.get! j % 4).toNat

theorem get!_set! (a : ByteArray) (i j : Nat) (v : UInt8) :
    (a.set! i v).get! j = if i = j ∧ j < a.size then v else a.get! j := by
  cases a
  simp only [ByteArray.set!, ByteArray.get!, ByteArray.size]
  grind

theorem get!_beyond {a : ByteArray} {j : Nat} (h : a.size ≤ j) : a.get! j = 0 := by
  cases a with | mk data =>
  exact getElem!_neg data j (Nat.not_lt.2 h)

structure Grid (size : Nat) where
  bytes : ByteArray
  small : size ≤ 26
  margin : ∀ j, codeAt bytes j ≠ 0 → 192 ≤ j ∧ j / 32 < size + 6 ∧ j % 32 < size

variable {size : Nat}

/-- The board that it stands for. -/
def Grid.board (g : Grid size) : Board := fun p =>
  if p.isOn size then .ofCode (codeAt g.bytes p.index) else .outside

@[inline] def Grid.isFree (g : Grid size) (p : Point) : Bool :=
  p.isOn size && codeAt g.bytes p.index == 1

@[simp] theorem Grid.isFree_iff {g : Grid size} {p} : g.isFree p ↔ g.board p = .free := by
  have (n : Nat) : Cell.ofCode n = .free ↔ n = 1 := by unfold Cell.ofCode; split <;> simp_all
  by_cases on : p.isOn size <;> simp [isFree, board, on, this]

theorem Grid.isOn_of {g : Grid size} {p} (h : g.board p ≠ .outside) : p.isOn size := by
  grind [board]

def Grid.empty (small : size ≤ 26) : Grid size where
  bytes := ⟨Array.ofFn (n := 32 * (size + 6)) fun j => if 192 ≤ j.val ∧ j.val % 32 < size then 1 else 0⟩
  small
  margin j := by
    simp only [codeAt, ByteArray.get!, getElem!_def, Array.getElem?_ofFn]
    have : (default : UInt8) = 0 := rfl
    by_cases j < 32 * (size + 6) <;> by_cases 192 ≤ j ∧ j % 32 < size <;> simp [*] <;> omega

theorem Grid.board_empty (small : size ≤ 26) (p) :
    (empty small).board p = if p.isOn size then .free else .outside := by
  unfold board
  split <;> try rfl
  rename_i on
  simp only [Point.isOn, decide_eq_true_eq] at on
  have : p.index < 32 * (size + 6) ∧ 192 ≤ p.index ∧ p.index % 32 < size := by
    unfold Point.index; omega
  simp [empty, codeAt, ByteArray.get!, this, Cell.ofCode]

/-- Only a free point takes a stone. -/
def Grid.put (g : Grid size) (p : Point) (c : Color) : Grid size :=
  if free : g.isFree p then
    { bytes := g.bytes.set! p.index (match c with | .black => 2 | .white => 3)
      small := g.small
      margin j := by
        have := g.margin j
        simp only [isFree, Bool.and_eq_true, beq_iff_eq, codeAt, get!_set!] at *
        grind }
  else g

theorem Grid.board_put {g : Grid size} {p} (free : g.board p = .free) (c) :
    (g.put p c).board = g.board.put p c := by
  funext q
  have free := isFree_iff.2 free
  simp only [put, free, dite_true, board, Board.put, codeAt, get!_set!]
  simp only [isFree, Bool.and_eq_true, beq_iff_eq] at free
  have inside : p.index < g.bytes.size := by
    apply Nat.lt_of_not_le
    intro h
    simp [codeAt, get!_beyond h] at free
  by_cases same : q = p
  · cases c <;> simp [same, free, inside, Cell.ofCode]
  · by_cases on : q.isOn size <;> simp only [on, same, if_true, if_false, Bool.false_eq_true]
    have : p.index ≠ q.index := by
      have := g.small
      cases p; cases q
      simp only [Point.isOn, decide_eq_true_eq, Point.index, Point.mk.injEq] at *
      omega
    simp [this]

theorem Grid.put_taken {g : Grid size} {p} (taken : g.board p ≠ .free) (c) : g.put p c = g := by
  simp [put, taken]

/-- Near a point of the board, a byte can be read without asking where the edges are. -/
theorem Grid.board_step (g : Grid size) {p : Point} (on : p.isOn size) (d : Direction) {i : Int} {j : Nat}
    (near : -5 ≤ i ∧ i ≤ 5) (at_ : j = (p.index + i * d.stride).toNat) :
    g.board (p.step d i) = .ofCode (codeAt g.bytes j) := by
  have small := g.small
  have margin := g.margin j
  have on := of_decide_eq_true on
  have index : (p.index : Int) = 32 * p.column + p.row + 192 := by unfold Point.index; omega
  have place : (j : Int) = 32 * (p.step d i).column + (p.step d i).row + 192 ∧
      -5 ≤ (p.step d i).row ∧ (p.step d i).row < size + 5 := by
    cases d <;> simp only [Point.step, Direction.stride] at at_ ⊢ <;> omega
  clear at_ index
  generalize p.step d i = q at place
  unfold board
  split <;> rename_i on'
  · rw [show q.index = j by unfold Point.index; omega]
  · have := mt decide_eq_true on'
    have : codeAt g.bytes j = 0 := by omega
    rw [this]; rfl

/-- Five cells as a number below 1024, the first in the lowest bits. -/
@[inline] def pack (a b c d e : UInt8) : Nat :=
  (a.toUInt32 % 4 + 4 * (b.toUInt32 % 4) + 16 * (c.toUInt32 % 4) + 64 * (d.toUInt32 % 4) +
    256 * (e.toUInt32 % 4)).toNat

@[inline] def Grid.behind (g : Grid size) (j stride : Nat) : Nat :=
  pack (g.bytes.get! (j - 1 * stride)) (g.bytes.get! (j - 2 * stride)) (g.bytes.get! (j - 3 * stride))
    (g.bytes.get! (j - 4 * stride)) (g.bytes.get! (j - 5 * stride))

@[inline] def Grid.ahead (g : Grid size) (j stride : Nat) : Nat :=
  pack (g.bytes.get! (j + 1 * stride)) (g.bytes.get! (j + 2 * stride)) (g.bytes.get! (j + 3 * stride))
    (g.bytes.get! (j + 4 * stride)) (g.bytes.get! (j + 5 * stride))

def unpack (packed i : Nat) : Nat := packed / 4 ^ (i - 1) % 4

theorem unpack_pack (bytes : ByteArray) (at_ : Nat → Nat) {i} (near : 1 ≤ i ∧ i ≤ 5) :
    let byte (i : Nat) := bytes.get! (at_ i)
    unpack (pack (byte 1) (byte 2) (byte 3) (byte 4) (byte 5)) i = codeAt bytes (at_ i) := by
  have sum (a b c d e) : pack a b c d e =
      a.toNat % 4 + 4 * (b.toNat % 4) + 16 * (c.toNat % 4) + 64 * (d.toNat % 4) + 256 * (e.toNat % 4) := by
    simp [pack]
    omega
  obtain rfl | rfl | rfl | rfl | rfl : i = 1 ∨ i = 2 ∨ i = 3 ∨ i = 4 ∨ i = 5 := by omega
  all_goals simp only [unpack, sum, codeAt, UInt8.toNat_mod, UInt8.reduceToNat]; omega

def Line.ofCodes (c : Color) (behind ahead : Nat) : Line := fun i =>
  if i = 0 then .stone c
  else if -5 ≤ i ∧ i ≤ 5 then .ofCode (unpack (if i < 0 then behind else ahead) i.natAbs)
  else .outside

theorem Grid.line_eq (g : Grid size) {p : Point} (on : p.isOn size) (c) (d : Direction) :
    Line.ofCodes c (g.behind p.index d.stride) (g.ahead p.index d.stride) = g.board.line p c d := by
  funext i
  unfold Line.ofCodes Board.line
  split <;> try rfl
  split <;> try rfl
  split
  · rw [behind, unpack_pack g.bytes (p.index - · * d.stride) (by omega), g.board_step on d ‹_›]
    cases d <;> simp only [Direction.stride] <;> omega
  · rw [ahead, unpack_pack g.bytes (p.index + · * d.stride) (by omega), g.board_step on d ‹_›]
    cases d <;> simp only [Direction.stride] <;> omega

end Goren
