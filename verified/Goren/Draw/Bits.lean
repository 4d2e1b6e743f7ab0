/-! Sets of small numbers, as the bits of one. -/
namespace Goren.Draw

def bit (i : Nat) : Nat := 1 <<< i

@[simp] theorem testBit_bit (i j) : (bit i).testBit j = decide (j = i) := by
  simp [bit, Nat.one_shiftLeft, Nat.testBit_two_pow, eq_comm]

@[inline] def without (a b : Nat) : Nat := a ^^^ (a &&& b)

@[simp] theorem testBit_without (a b i) : (without a b).testBit i = (a.testBit i && !b.testBit i) := by
  simp only [without, Nat.testBit_xor, Nat.testBit_and]
  cases a.testBit i <;> simp

@[specialize] def bitsBelow (test : Nat → Bool) : Nat → Nat
  | 0 => 0
  | n + 1 => if test n then bitsBelow test n ||| bit n else bitsBelow test n

@[simp] theorem testBit_bitsBelow (test n i) : (bitsBelow test n).testBit i = (decide (i < n) && test i) := by
  induction n with
  | zero => simp [bitsBelow]
  | succ n ih => unfold bitsBelow; split <;> simp only [Nat.testBit_or, ih, testBit_bit] <;> grind

@[specialize] def union {α} (f : α → Nat) (first : Nat) : List α → Nat
  | [] => first
  | a :: rest => union f (first ||| f a) rest

@[simp] theorem testBit_union {α} (f : α → Nat) (first items i) :
    (union f first items).testBit i = (first.testBit i || items.any fun a => (f a).testBit i) := by
  induction items generalizing first <;> simp [union, Bool.or_assoc, *]

@[specialize] def common {α} (f : α → Nat) (first : Nat) : List α → Nat
  | [] => first
  | a :: rest => common f (first &&& f a) rest

@[simp] theorem testBit_common {α} (f : α → Nat) (first items i) :
    (common f first items).testBit i = (first.testBit i && items.all fun a => (f a).testBit i) := by
  induction items generalizing first <;> simp [common, Bool.and_assoc, *]

/-- The first values of `f`, computed once. -/
structure Cache {α : Type} (f : Nat → α) where
  values : Array α
  values_eq : ∀ i (h : i < values.size), values[i] = f i

def Cache.new {α} (f : Nat → α) (count : Nat) : Cache f :=
  ⟨.ofFn (n := count) (f ·), by simp⟩

@[inline] def Cache.get {α} {f : Nat → α} (c : Cache f) (i : Nat) : α :=
  if h : i < c.values.size then c.values[i] else f i

@[simp] theorem Cache.get_eq {α} {f : Nat → α} (c : Cache f) (i) : c.get i = f i := by
  simp [get, c.values_eq]

end Goren.Draw
