import Std.Data.HashMap.Basic
import Goren.Foul
import Goren.Start
import Goren.Symmetry
import Goren.Win.Zone
/-! The checker of a win. It follows "The whole check" in docs/proofs.md. -/
namespace Goren.Win

/-- The winner's move, and a name for the list of answers that follows it. -/
structure Answer where
  move : Point
  list : Nat

/-- A proof, as the questions that the checker puts to it. Nothing that it says is trusted. -/
structure Strategy where
  winner : Color
  /-- The first move, if the winner is to make it. -/
  first : Option Point
  firstList : Nat
  answer : (list : Nat) → Move → Option Answer
  /-- The replies to try even if they lie outside the zone of the pass. -/
  listed : (list : Nat) → List Point
  /-- Whether the image of a reply is answered by the image of its answer. -/
  mirrors : (list : Nat) → Symmetry → Point → Bool

/-- What stays the same throughout a check. -/
structure Job extends Strategy where
  rule : Rule
  size : Nat
  small : size ≤ 26
  tables : Tables rule
  empty : Grid size := .empty small
  empty_eq : empty = .empty small := by rfl
  points : List Point := Goren.points size
  points_eq : points = Goren.points size := by rfl
  /-- The zone of a pass that has just been opened. -/
  noZone : Zone := ⟨.replicate (32 * (size + 6)) 3⟩

structure Node (job : Job) where
  grid : Grid job.size
  history : History
  replayed : history.replay job.empty = grid
  ply : Nat
  hash : UInt64

/-- A position whose check is done. It holds the moves, so a clash of hashes cannot mislead. -/
structure Seen where
  history : History
  ply : Nat

/-- Each open pass has one of its own. -/
structure State where
  zone : Zone
  seen : Std.HashMap Nat Seen
  /-- The plies of the longest line so far. -/
  longest : Nat

/-- A point on which the winner may win at once, and the line in which it would. -/
structure Threat where
  point : Point
  direction : Direction

abbrev Result := Except Refusal State

/-- Checks a position with the loser to move, and `depth` passes open. Rule 3 is still to be applied
around the `recent` stones. -/
abbrev Defend (job : Job) :=
  (depth : Nat) → Node job → (recent : List Point) → List Threat → (list : Nat) → State → Result

variable {job : Job}

def mix (n : Nat) : UInt64 :=
  let x := (n.toUInt64 + 1) * 0x9e3779b97f4a7c15
  let x := (x ^^^ (x >>> 32)) * 0x9e3779b97f4a7c15
  x ^^^ (x >>> 29)

def Node.put (node : Node job) (p : Point) (c : Color) : Node job where
  grid := node.grid.put p c
  history := .stone p c node.history
  replayed := by rw [History.replay, node.replayed]
  ply := node.ply + 1
  hash := node.hash + mix (p.index + if c = .black then 0 else 1024)

def Node.pass (node : Node job) : Node job :=
  { node with history := .pass node.history, ply := node.ply + 1 }

def Node.refuse {α} (node : Node job) (reason : Reason) : Except Refusal α :=
  .error ⟨node.history.line [] node.ply, reason⟩

def threatsOf (star : Star) (p : Point) (others : List Threat) : List Threat :=
  directions.foldl (init := others) fun found d =>
    (star.get d).fivePoints.foldl (fun found i => ⟨p.step d i, d⟩ :: found) found

def Threat.holds (threat : Threat) (job : Job) (g : Grid job.size) : Bool :=
  g.isFree threat.point && (job.tables.lookAt g threat.point.index job.winner threat.direction).wins

/-- The only points on which a stone could stop it. -/
def Threat.guards (threat : Threat) (rule : Rule) : List Point :=
  if rule = .caro ∨ rule = .caroOverline then elevenSteps.map (threat.point.step threat.direction)
  else [threat.point]

@[inline] def State.add (st : State) (depth : Nat) (ps : List Point) : State :=
  { st with zone := st.zone.add depth ps }

/-- Rule 2. The line ends with the threat's five, at this ply. -/
@[inline] def State.finish (st : State) (job : Job) (depth : Nat) (threat : Threat) (ply : Nat) : State :=
  { st.add depth (threat.guards job.rule) with longest := max st.longest ply }

/-- The winner is to move. `older` are its threats from before. -/
def attack (defend : Defend job) (depth : Nat) (node : Node job) (recent : List Point) (older : List Threat)
    (answer : Option Answer) (st : State) : Result :=
  match answer with
  | none => node.refuse .noAnswer
  | some ⟨p, list⟩ =>
    if !node.grid.isFree p then node.refuse (.illegal p) else
    let star := job.tables.star node.grid p job.winner
    let foul := job.tables.foul node.grid job.winner p star
    if foul.holds then node.refuse (.illegal p) else
    defend depth (node.put p job.winner) recent (threatsOf star p older) list
      (st.add depth (p :: starsOf foul.judged)) -- Rules 1 and 4.

/-- The loser tries `r`. -/
def reply (defend : Defend job) (depth : Nat) (node : Node job) (threats : List Threat) (list : Nat)
    (st : State) (r : Point) : Result :=
  if !node.grid.isFree r then .ok st else
  let loser := job.winner.other
  let after := node.put r loser
  match threats.find? (·.holds job after.grid) with
  | some threat => .ok (st.finish job depth threat (node.ply + 2))
  | none =>
    let foul := job.tables.foul node.grid loser r (job.tables.star node.grid r loser)
    if foul.holds then .ok (st.add depth (starsOf (r :: foul.judged))) -- Rule 5.
    else attack defend depth after [r] [] (job.answer list (.place r)) st

/-- One of the last stones nearly always tells, so those are looked at first. -/
def Node.isKeptBy (node : Node job) (m : Symmetry) : Bool :=
  let keeps (p : Point) : Bool := node.grid.board (m.apply job.size p) = node.grid.board p
  node.history.all keeps && job.points.all keeps

/-- The replies in the zone of the pass or listed, but for mirror images of earlier ones. -/
def repliesToTry (depth : Nat) (node : Node job) (list : Nat) (inner : Zone) : List Point :=
  let inner := inner.add 1 (job.listed list)
  let replies := job.points.filter fun r => inner.get! r.index == 0
  if depth ≠ 0 then replies else
  let symmetries := Symmetry.all.tail.filter node.isKeptBy
  if symmetries.isEmpty then replies else
  replies.filter fun r => !symmetries.any fun m =>
    (m.apply job.size r).index < r.index && job.mirrors list m r

/-- The state around a pass that has closed: there each point can take one stone less. -/
def State.close (st : State) (job : Job) (depth : Nat) (inner : State) : State :=
  let bound (p : Point) := min 3 (inner.zone.get! p.index).toNat - 1
  { st with
    zone := if depth = 0 then st.zone else .limit id bound job.points st.zone
    longest := max st.longest inner.longest }

/-- The loser is to move, and need not block. -/
def quiet (defend : Defend job) (depth : Nat) (node : Node job) (list : Nat) (st : State) : Result := do
  let stones := node.history.stones job.winner.other
  let inner ← attack defend (depth + 1) node.pass stones [] (job.answer list .pass) ⟨job.noZone, ∅, 0⟩
  (repliesToTry depth node list inner.zone).foldlM (reply defend depth node [] list) (st.close job depth inner)

/-- A set that is full starts again. It has room for all the positions of twelve spare fours. -/
def mostSeen : Nat := 2000000

def Node.key (node : Node job) (list : Nat) : Nat :=
  ((node.hash + mix (list + 2048)) >>> 2).toNat

def State.knows (st : State) (node : Node job) (key : Nat) : Bool :=
  st.seen[key]?.any fun seen => seen.ply == node.ply && (seen.history.replay job.empty).same node.grid

def State.remember (st : State) (node : Node job) (key : Nat) : State :=
  { st with seen := (if st.seen.size < mostSeen then st.seen else ∅).insert key ⟨node.history, node.ply⟩ }

/-- Each level adds a stone, so `levels` of them are enough. -/
def defend (job : Job) : Nat → Defend job
  | 0, _, node, _, _, _, _ => node.refuse .noAnswer
  | left + 1, depth, node, recent, threats, list, ⟨zone, seen, longest⟩ =>
    match zone.settle job.tables node.grid job.winner.other depth recent with
    | none => node.refuse .opponentWins
    | some zone =>
      let st : State := ⟨zone, seen, longest⟩
      match threats.find? (·.holds job node.grid) with
      | some threat =>
        (threat.guards job.rule).foldlM (reply (defend job left) depth node threats list)
          (st.finish job depth threat (node.ply + 2))
      | none =>
        let key := node.key list
        if st.knows node key then .ok st
        else (quiet (defend job left) depth node list st).map (·.remember node key)

/-- The plies of the longest line from the first node. -/
def run (node : Node job) (toMove : Color) (afterPass : Bool) : Except Refusal Nat :=
  let st : State := ⟨job.noZone, ∅, 0⟩
  let losers := node.history.stones job.winner.other
  let threats := (node.history.stones job.winner).foldl
    (fun found p => threatsOf (job.tables.star node.grid p job.winner) p found) []
  if toMove = job.winner then
    if job.first.any fun p => node.grid.isFree p && node.grid.board.wins job.rule job.winner p then .ok 1
    else (attack (defend job levels) 0 node losers threats (job.first.map (⟨·, job.firstList⟩)) st).map (·.longest)
  else if afterPass then node.refuse .loserPasses
  else if job.first.isSome then node.refuse .moveOutOfTurn
  else (defend job levels 0 node losers threats job.firstList st).map (·.longest)

def check (s : Setup) (small : s.size ≤ 26) (tables : Tables s.rule) (strategy : Strategy) : Except Refusal Nat :=
  let job : Job := { strategy with rule := s.rule, size := s.size, small, tables }
  let node : Node job := ⟨s.history.replay job.empty, s.history, rfl, 0, 0⟩
  if node.grid.shows s then run node s.toMove s.afterPass else node.refuse .notOpen

end Goren.Win
