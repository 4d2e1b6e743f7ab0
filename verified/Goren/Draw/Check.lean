import Std.Data.HashMap.Basic
import Goren.Draw.Plan
import Goren.Draw.PossibleFoul
import Goren.Foul
import Goren.Start
import Goren.Symmetry
/-! The checker of a draw. It follows "Draws" in docs/proofs.md, and each step returns its own proof. -/
namespace Goren.Draw

inductive Node
  | join (pairs : List (Point × Point)) (plans : List Nat)
  | choice (blocks : List (Point × Nat))
  | swap (plan : Nat) (old new : Point)
  | mirror (plan symmetry : Nat)
  | turn (answers : List (Point × Move × Nat)) (blocks : List (Point × Nat))

/-- Nothing that it says is trusted. -/
structure Certificate where
  nodeCount : Nat
  node : Nat → Node
  defence : Color → Move × Nat
  /-- It has no defence for the side to move, who may draw by passing. -/
  restsOnPass : Bool

/-! ## Plans -/

def number (size : Nat) (p : Point) : Nat := p.column.toNat * size + p.row.toNat

def pointOf (size i : Nat) : Point := ⟨(i / size : Nat), (i % size : Nat)⟩

theorem number_pointOf (size i) : number size (pointOf size i) = i := by
  simp only [number, pointOf, Int.toNat_natCast, Nat.div_add_mod']

theorem pointOf_number {size} {p : Point} (on : p.isOn size) : pointOf size (number size p) = p := by
  obtain ⟨column, row⟩ := p
  have on := of_decide_eq_true on
  dsimp only at on
  have small : row.toNat < size := by omega
  rw [pointOf, number, Nat.mul_comm, Nat.mul_add_div (by omega), Nat.mul_add_mod, Nat.div_eq_of_lt small,
    Nat.mod_eq_of_lt small, Point.mk.injEq]
  dsimp only
  omega

/-- A board of one size, with its windows. -/
structure Frame (size : Nat) where
  points : List Point
  points_eq : points = Goren.points size
  windows : Array (Point × Direction)
  complete : ∀ a d, (∀ q ∈ window a d, q.isOn size) → (a, d) ∈ windows
  layout : Layout
  parts_eq : layout.parts = windows.map fun (a, d) => (window a d).map (number size)
  renamings : Array (Thunk (Option (Renaming layout)))

def Frame.new (size : Nat) : Frame size :=
  let all := (Goren.points size).flatMap fun a => directions.map (a, ·)
  let windows := (all.filter fun (a, d) => (window a d).all (·.isOn size)).toArray
  let layout : Layout :=
    { pointCount := size * size, parts := windows.map fun (a, d) => (window a d).map (number size) }
  let image (m : Symmetry) (i : Nat) := number size (m.apply size (pointOf size i))
  { points := _, points_eq := rfl, windows, layout, parts_eq := rfl
    complete a d on := by
      have := on a (mem_window.2 ⟨0, by simp⟩)
      simpa [windows, all, this] using on
    renamings := Symmetry.all.toArray.map fun m => .mk fun _ => Renaming.new layout (image m) (image m.inverse) }

variable {size : Nat}

/-- The plans so far. A turn is none. -/
abbrev Plans (frame : Frame size) := Array (Option (Plan frame.layout))

def planOf {frame : Frame size} (plans : Plans frame) (node : Node) : Option (Plan frame.layout) :=
  let earlier (i : Nat) := plans.getD i none
  let point (p : Point) := if p.isOn size then some (number size p) else none
  match node with
  | .join pairs parts => do
    let paired ← pairs.foldlM (fun all (a, b) => do all.join (← Plan.pair (← point a) (← point b))) Plan.empty
    parts.foldlM (fun all i => do all.join (← earlier i)) paired
  | .choice blocks => do Plan.choice (← blocks.mapM fun (block, i) => do pure (← point block, ← earlier i))
  | .swap i old new => do (← earlier i).swap (← point old) (← point new)
  | .mirror i m => do (← earlier i).mirror (← (← frame.renamings[m]?).get)
  | .turn .. => none

def plansOf (frame : Frame size) (certificate : Certificate) : Except Refusal (Plans frame) :=
  certificate.nodeCount.foldM (init := #[]) fun i _ plans =>
    match certificate.node i with
    | .turn .. => .ok (plans.push none)
    | node =>
      match planOf plans node with
      | none => .error ⟨[], .unsoundPlan i⟩
      | plan => .ok (plans.push plan)

/-- What stays the same throughout the check of one defence. -/
structure Job extends Defence where
  tables : Tables rule
  frame : Frame size
  plans : Plans frame
  certificate : Certificate

variable {job : Job}

def Job.mayPlay (job : Job) (g : Grid job.size) (zone : Point → Bool) :
    Except Reason (PLift (job.MayPlay g.board (zone ·))) :=
  if fouls : job.rule = .renju ∧ job.c = .black then
    match found : job.frame.points.find? fun p => g.isFree p && zone p && job.mayBeFoul g.board zone p with
    | some p => .error (.mayBeFoul p)
    | none => .ok ⟨Defence.mayPlay_of fun p free inside => by
      simpa [free, inside] using
        List.find?_eq_none.1 found p (job.frame.points_eq ▸ mem_points.2 (g.isOn_of (by simp [free])))⟩
  else .ok ⟨fun _ _ _ _ _ => by grind [Board.isFoul]⟩

/-- The free points of a plan's zone. -/
def freeZone (g : Grid size) (zone : Nat) (p : Point) : Bool := g.isFree p && zone.testBit (number size p)

theorem blocks_of_plan {g : Grid job.size} {plan : Plan job.frame.layout}
    (clear : ∀ q ∈ job.frame.points, g.board q = .stone job.c.other → ¬plan.zone.testBit (number job.size q))
    (covered : ∀ w (h : w < job.frame.windows.size),
      plan.windows.testBit w ∨ ¬job.isLive g.board job.frame.windows[w].1 job.frame.windows[w].2) (n) :
    Blocks n (freeZone g plan.zone ·) (job.Targets g.board) := by
  refine ((plan.sound n).own (fun i => g.board (pointOf job.size i) ≠ .free)).map (pointOf job.size) (number job.size)
    (by simp +contextual [freeZone, number_pointOf]) fun S ⟨a, d, live, within⟩ => ?_
  have cells := List.all_eq_true.1 (Bool.and_eq_true _ _ ▸ live).1
  have on (q) (mem : q ∈ window a d) : q.isOn job.size := g.isOn_of (by have := cells q mem; grind)
  obtain ⟨w, small, at_⟩ := Array.mem_iff_getElem.1 (job.frame.complete a d on)
  have part : job.frame.layout.part w = (window a d).map (number job.size) := by
    simp [Layout.part, job.frame.parts_eq, small, at_]
  refine ⟨(· ∈ job.frame.layout.part w),
    ⟨⟨w, (covered w small).resolve_right (by simpa [at_] using live), fun _ => id⟩, ?_⟩, ?_⟩
  all_goals
    rw [part]
    refine List.forall_mem_map.2 fun q mem zone => ?_
    rw [pointOf_number (on q mem)]
  · have := clear q (job.frame.points_eq ▸ mem_points.2 (on q mem))
    have := cells q mem
    grind
  · exact within q mem

/-- The zone of the plan with this number, if it holds with the attacker to move. -/
def Job.hold (job : Job) (g : Grid job.size) (node : Nat) :
    Except Reason { zone : Nat // ∀ n, job.Holds n g.board (freeZone g zone ·) } := do
  let some plan := job.plans.getD node none | throw (.noSuchNode node)
  if clear : ∀ q ∈ job.frame.points, g.board q = .stone job.c.other → ¬plan.zone.testBit (number job.size q) then
    if covered : ∀ w (h : w < job.frame.windows.size),
        plan.windows.testBit w ∨ ¬job.isLive g.board job.frame.windows[w].1 job.frame.windows[w].2 then
      let ⟨mayPlay⟩ ← job.mayPlay g (freeZone g plan.zone)
      return ⟨plan.zone, fun n => ⟨by simp +contextual [freeZone], blocks_of_plan clear covered n, mayPlay⟩⟩
    else throw (.planDoesNotHold node)
  else throw (.planDoesNotHold node)

/-! ## Turns -/

/-- With `toMove` to move, the defender cannot lose. -/
def Job.Safe (job : Job) (toMove : Color) (b : Board) : Prop := ∀ n, job.Lasts toMove n b

/-- The one position of each turn that is done. -/
abbrev Done (job : Job) := Std.HashMap Nat { g : Grid job.size // job.Safe job.c.other g.board }

structure Progress (job : Job) (claim : Prop) : Type where
  done : Done job
  shown : claim

/-- Checks a node with the attacker to move. The moves so far come latest first. -/
abbrev Visit (job : Job) :=
  (g : Grid job.size) → (node : Nat) → List Move → Done job →
    Except Refusal (Progress job (job.Safe job.c.other g.board))

def at_ {α : Type} (line : List Move) : Except Reason α → Except Refusal α :=
  .mapError (⟨line.reverse, ·⟩)

def Job.winsAt (job : Job) (g : Grid job.size) (c : Color) (p : Point) : Bool :=
  g.isFree p && (job.tables.star g p c).any (·.wins)

theorem Job.winsAt_iff {g : Grid job.size} {c p} :
    job.winsAt g c p ↔ g.board p = .free ∧ g.board.wins job.rule c p := by
  rw [winsAt, Tables.star_wins, Bool.and_eq_true, Grid.isFree_iff]

/-- The defender plays its answer. -/
def answer (visit : Visit job) (g : Grid job.size) (move : Move) (node : Nat) (line : List Move) (done : Done job) :
    Except Refusal (Progress job (job.Safe job.c g.board)) :=
  match move with
  | .pass => do
    let ⟨done, safe⟩ ← visit g node (move :: line) done
    return ⟨done, fun n => (safe n).pass⟩
  | .place p =>
    if legal : job.tables.isLegal g job.c p then
      have legal := Tables.isLegal_iff.1 legal
      if wins : job.winsAt g job.c p then .ok ⟨done, fun _ => .stone legal (.inl (Job.winsAt_iff.1 wins).2)⟩
      else do
        let ⟨done, safe⟩ ← visit (g.put p job.c) node (move :: line) done
        return ⟨done, fun n => .stone legal (.inr (Grid.board_put legal.1 _ ▸ safe n))⟩
    else at_ line (.error (.illegal p))

/-- A list of attacks, outside which every one is answered. -/
abbrev Unanswered (job : Job) (g : Grid job.size) :=
  { attacks : List Point // ∀ a, g.board a = .free → a ∈ attacks ∨ job.Safe job.c (g.board.put a job.c.other) }

/-- A block answers every attack but on itself and in the zone of its plan. -/
def block (g : Grid job.size) (left : Unanswered job g) (entry : Point × Nat) : Except Reason (Unanswered job g) := do
  let (p, plan) := entry
  if free : g.isFree p then
    let after := g.put p job.c
    let ⟨zone, holds⟩ ← job.hold after plan
    let ⟨mayPlay⟩ ← job.mayPlay g (· = p)
    return ⟨left.1.filter fun a => a = p || freeZone after zone a, fun a isFree => by
      have free := Grid.isFree_iff.1 free
      refine (left.2 a isFree).elim (fun mem => Classical.or_iff_not_imp_left.2 fun missed n => ?_) .inr
      have ⟨other, away⟩ : a ≠ p ∧ ¬freeZone after zone a := by simpa [mem] using missed
      have put : after.board = _ := Grid.board_put free job.c
      have lasts := ((holds n).outside (by simp [put, Board.put, other, isFree]) away).lasts
      have : after.board.put a job.c.other = (g.board.put a job.c.other).put p job.c := by
        funext q
        simp only [put, Board.put]
        grind
      exact .stone ((mayPlay.put isFree (.inl rfl)).legal (decide_eq_true rfl) (by simp [Board.put, other.symm, free]))
        (.inr (this ▸ lasts))⟩
  else throw (.illegal p)

def Job.Meets (job : Job) (b : Board) (a : Point) : Prop :=
  b.IsLegal job.rule job.c.other a →
    (b.put a job.c.other).isFull job.size ∨ job.Safe job.c (b.put a job.c.other)

/-- An attack that no block answers. -/
def meet (visit : Visit job) (g : Grid job.size) (turn : Nat) (answers : List (Point × Move × Nat))
    (line : List Move) (a : Point) (done : Done job) : Except Refusal (Progress job (job.Meets g.board a)) :=
  if legal : job.tables.isLegal g job.c.other a then
    let after := g.put a job.c.other
    let line := .place a :: line
    have put : after.board = _ := Grid.board_put (Tables.isLegal_iff.1 legal).1 _
    if full : job.frame.points.all (!after.isFree ·) then
      .ok ⟨done, fun _ => .inl (decide_eq_true fun p mem free => by
        simpa [Grid.isFree_iff.2 (put ▸ free : after.board p = .free)] using
          List.all_eq_true.1 full p (job.frame.points_eq ▸ mem))⟩
    else if wins : job.frame.points.any (job.winsAt after job.c) then
      .ok ⟨done, fun _ => .inr fun _ => by
        have ⟨p, _, wins⟩ := List.any_eq_true.1 wins
        have ⟨free, wins⟩ := put ▸ Job.winsAt_iff.1 wins
        exact .stone ⟨free, Board.not_foul_of_wins wins⟩ (.inl wins)⟩
    else match answers.lookup a with
      | none => at_ line (.error .noAnswer)
      | some (move, node) =>
        if turn ≤ node then at_ line (.error (.noSuchNode node)) else do
        let ⟨done, safe⟩ ← answer visit after move node line done
        return ⟨done, fun _ => .inr (put ▸ safe)⟩
  else .ok ⟨done, fun h => absurd (Tables.isLegal_iff.2 h) legal⟩

def each {claim : Point → Prop} (step : ∀ a, Done job → Except Refusal (Progress job (claim a))) :
    (items : List Point) → Done job → Except Refusal (Progress job (∀ a ∈ items, claim a))
  | [], done => .ok ⟨done, by simp⟩
  | a :: rest, done => do
    let ⟨done, first⟩ ← step a done
    let ⟨done, others⟩ ← each step rest done
    return ⟨done, List.forall_mem_cons.2 ⟨first, others⟩⟩

def turn (visit : Visit job) (answers : List (Point × Move × Nat)) (blocks : List (Point × Nat)) : Visit job :=
  fun g node line done => do
  have mem (a) (free : g.board a = .free) : a ∈ job.frame.points :=
    job.frame.points_eq ▸ mem_points.2 (g.isOn_of (by simp [free]))
  if quiet : job.frame.points.any (job.winsAt g job.c.other) then at_ line (.error .opponentWins) else
  let left ← at_ line (blocks.foldlM (block g) ⟨job.frame.points, fun a free => .inl (mem a free)⟩)
  let ⟨done, met⟩ ← each (meet visit g node answers line) left.1 done
  have safe : job.Safe job.c.other g.board := fun n m le => by
    refine Defence.Lasts.attacks (n := n) (fun a free => ?_) (fun a legal => ?_) m (by omega)
    · exact Bool.eq_false_iff.2 fun wins => quiet (List.any_eq_true.2 ⟨a, mem a free, Job.winsAt_iff.2 ⟨free, wins⟩⟩)
    · exact (left.2 a legal.1).elim (fun mem => (met a mem legal).imp id (· n)) fun safe => .inr (safe n)
  return ⟨done.insert node ⟨g, safe⟩, safe⟩

/-- Each level adds a stone, so `levels` of them are enough. -/
def visit (job : Job) : Nat → Visit job
  | 0, _, _, line, _ => at_ line (.error .noAnswer)
  | left + 1, g, node, line, done =>
    match job.certificate.node node, decide (node < job.certificate.nodeCount) with
    | .turn answers blocks, true =>
      match done[node]? with
      | none => turn (visit job left) answers blocks g node line done
      | some ⟨earlier, safe⟩ =>
        if same : earlier.same g then .ok ⟨done, Grid.eq_of_same same ▸ safe⟩
        else at_ line (.error (.sharedTurn node))
    | _, _ => do
      let ⟨_, holds⟩ ← at_ line (job.hold g node)
      return ⟨done, fun n => (holds n).lasts⟩

def Job.defend (job : Job) (g : Grid job.size) (toMove : Color) (passed : Bool) :
    Except Refusal (PLift (CannotLose job.c (.goesOn ⟨job.rule, job.size, g.board, toMove, passed⟩))) := do
  let (first, node) := job.certificate.defence job.c
  if own : toMove = job.c then
    if passes : job.certificate.restsOnPass ∧ passed then
      return ⟨fun _ => by rw [own, passes.2]; exact not_wins_after_pass⟩
    else
      let ⟨_, safe⟩ ← answer (visit job levels) g first node [] ∅
      return ⟨fun n => own ▸ safe n n (Nat.le_refl _) passed⟩
  else
    let .pass := first | throw ⟨[], .moveOutOfTurn⟩
    let ⟨_, safe⟩ ← visit job levels g node [] ∅
    return ⟨fun n => Color.eq_other own ▸ safe n n (Nat.le_refl _) passed⟩

def check (s : Setup) (small : s.size ≤ 26) (tables : Tables s.rule) (certificate : Certificate) :
    Except Refusal (PLift (CannotLose .black s.game ∧ CannotLose .white s.game)) := do
  let g := s.history.replay (.empty small)
  if certificate.restsOnPass && !s.afterPass then throw ⟨[], .noPass⟩
  if shows : g.shows s then
    let frame := Frame.new s.size
    let plans ← plansOf frame certificate
    let job (c : Color) : Job := { rule := s.rule, size := s.size, c, tables, frame, plans, certificate }
    let ⟨black⟩ ← (job .black).defend g s.toMove s.afterPass
    let ⟨white⟩ ← (job .white).defend g s.toMove s.afterPass
    return ⟨by rw [Setup.game, ← Grid.board_of_shows shows]; exact ⟨black, white⟩⟩
  else throw ⟨[], .notOpen⟩

end Goren.Draw
