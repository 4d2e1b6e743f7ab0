import Std.Data.HashMap.Lemmas
import Goren.Win.Check
import Goren.Win.Forced
/-! Whatever the checker of a win accepts is true. -/
namespace Goren.Win

variable {job : Job} {depth : Nat} {node : Node job} {st st' st'' : State}

/-- The boards that a check of `checked` speaks for. -/
def State.Covers (st : State) (job : Job) (depth : Nat) (checked b : Board) : Prop :=
  Near job.winner.other (st.zone.tolerance job.size depth) checked b

def State.IsCalm (st : State) (node : Node job) (depth : Nat) (recent : List Point) : Prop :=
  Calm job.rule job.winner.other (st.zone.tolerance job.size depth) node.grid.board recent

def State.ShowsLost (st : State) (job : Job) (depth ply : Nat) (checked : Board) : Prop :=
  ∀ b, st.Covers job depth checked b → Lost job.rule job.winner (st.longest - ply) b

def State.ShowsWon (st : State) (node : Node job) (depth : Nat) : Prop :=
  ∀ b, st.Covers job depth node.grid.board b → Won job.rule job.winner (st.longest - node.ply) b

def State.ShowsAnswered (st : State) (node : Node job) (depth : Nat) (r : Point) : Prop :=
  ∀ b, st.Covers job depth node.grid.board b → Answered job.rule job.winner (st.longest - (node.ply + 1)) b r

/-- All that it remembers is true. -/
def State.IsSound (st : State) (job : Job) (depth : Nat) : Prop :=
  ∀ (key : Nat) seen, st.seen[key]? = some seen →
    st.ShowsLost job depth seen.ply (seen.history.replay job.empty).board

/-- A later state claims less of each position, so it keeps all that was shown. -/
structure Follows (job : Job) (depth : Nat) (st st' : State) : Prop where
  zone : st'.zone.Below st.zone
  longest : st.longest ≤ st'.longest
  sound : st'.IsSound job depth

theorem Follows.trans (a : Follows job depth st st') (b : Follows job depth st' st'') : Follows job depth st st'' :=
  ⟨b.zone.trans a.zone, Nat.le_trans a.longest b.longest, b.sound⟩

theorem Follows.covers (h : Follows job depth st st') {checked b} (near : st'.Covers job depth checked b) :
    st.Covers job depth checked b :=
  near.mono h.zone.tolerance

theorem Follows.calm (h : Follows job depth st st') {recent} (calm : st.IsCalm node depth recent) :
    st'.IsCalm node depth recent :=
  calm.mono h.zone.tolerance

theorem State.IsSound.follows (sound : st.IsSound job depth) (zone : st'.zone.Below st.zone)
    (longest : st.longest ≤ st'.longest) (seen : st'.seen = st.seen) : Follows job depth st st' :=
  ⟨zone, longest, fun key _ found b near =>
    (sound key _ (seen ▸ found) b (near.mono zone.tolerance)).mono (by omega)⟩

theorem add_spec (sound : st.IsSound job depth) (ps) :
    Follows job depth st (st.add depth ps) ∧
    ∀ {checked b}, (st.add depth ps).Covers job depth checked b → ∀ p ∈ ps, b p = checked p :=
  have ⟨below, zone⟩ := st.zone.add_spec job.size depth ps
  ⟨sound.follows below (Nat.le_refl _) rfl, fun near p mem => near.same (zone p mem)⟩

theorem finish_spec (sound : st.IsSound job depth) (threat ply) :
    Follows job depth st (st.finish job depth threat ply) ∧ ply ≤ (st.finish job depth threat ply).longest ∧
    ∀ {checked b}, (st.finish job depth threat ply).Covers job depth checked b →
      ∀ p ∈ threat.guards job.rule, b p = checked p :=
  have ⟨follows, same⟩ := add_spec sound (threat.guards job.rule)
  ⟨sound.follows follows.zone (Nat.le_max_left ..) rfl, Nat.le_max_right .., same⟩

/-- Rule 2: the loser's stones stop a threat only on its guards. -/
theorem Threat.won {threat : Threat} {g : Grid job.size} {b : Board} {n} (holds : threat.holds job g)
    (adds : b.Adds g.board job.winner.other) (same : ∀ p ∈ threat.guards job.rule, b p = g.board p)
    (pos : 0 < n) : Won job.rule job.winner n b := by
  obtain ⟨p, d⟩ := threat
  simp only [Threat.holds, Bool.and_eq_true, Grid.isFree_iff] at holds
  obtain ⟨free, wins⟩ := holds
  rw [job.tables.lookAt_eq g (g.isOn_of (by simp [free]))] at wins
  suffices b p = .free ∧ (b.line p job.winner d).wins job.rule job.winner from
    .of_wins this.1 (decide_eq_true ⟨d, mem_directions d, this.2⟩) pos
  simp only [guards] at same
  split at same <;> rename_i caro
  · have agrees (i : Int) (near : -5 ≤ i ∧ i ≤ 5) :=
      same (p.step d i) (List.mem_map.2 ⟨i, mem_span.2 (by omega), rfl⟩)
    have : b.line p job.winner d = g.board.line p job.winner d := by funext i; grind [Board.line]
    exact ⟨by simpa [free] using agrees 0, this ▸ wins⟩
  · have own (i) : b.line p job.winner d i = .stone job.winner ↔ g.board.line p job.winner d i = .stone job.winner := by
      have := adds (p.step d i)
      grind [Board.line]
    obtain ⟨s, mem, stones, ends⟩ := of_decide_eq_true wins
    refine ⟨by simpa [free] using same, decide_eq_true ⟨s, mem, fun i hi => (own i).2 (stones i hi), ?_⟩⟩
    have := own (s - 1); have := own (s + 5)
    generalize job.rule = rule at ends caro
    cases rule <;> simp only [Rule.accepts, decide_eq_true_eq] at ends ⊢ <;> grind

def Defend.IsSound (defend : Defend job) : Prop :=
  ∀ {depth node recent threats list st st'}, defend depth node recent threats list st = .ok st' →
    st.IsSound job depth → st.IsCalm node depth recent →
    Follows job depth st st' ∧ st'.ShowsLost job depth node.ply node.grid.board

variable {next : Defend job}

theorem attack_sound (ih : next.IsSound) {recent older answer}
    (h : attack next depth node recent older answer st = .ok st')
    (sound : st.IsSound job depth) (calm : st.IsCalm node depth recent) :
    Follows job depth st st' ∧ st'.ShowsWon node depth := by
  obtain _ | ⟨p, list⟩ := answer
  · cases h
  simp only [attack] at h
  split at h <;> rename_i free
  · cases h
  replace free : node.grid.board p = .free := Grid.isFree_iff.1 (by simpa using free)
  generalize found : job.tables.foul node.grid job.winner p (job.tables.star node.grid p job.winner) = foul at h
  split at h <;> rename_i legal
  · cases h
  have ⟨first, same⟩ := add_spec sound (p :: starsOf foul.judged)
  have put : (node.put p job.winner).grid.board = _ := Grid.board_put free _
  have ⟨rest, lost⟩ := ih h first.sound (by rw [State.IsCalm, put]; exact (first.calm calm).attack free)
  refine ⟨first.trans rest, fun b near => ?_⟩
  have same := same (rest.covers near)
  subst found
  refine .of_lost (p := p) ⟨same p (.head _) ▸ free, ?_⟩ (lost _ (put ▸ near.put p _))
  exact Tables.stays_legal free near.adds (fun e mem d i lo hi => same _ (.tail _ (mem_starsOf mem d lo hi)))
    (Bool.eq_false_iff.2 legal)

theorem reply_sound (ih : next.IsSound) {threats list r} (h : reply next depth node threats list st r = .ok st')
    (sound : st.IsSound job depth) (calm : st.IsCalm node depth []) :
    Follows job depth st st' ∧ st'.ShowsAnswered node depth r := by
  simp only [reply] at h
  split at h <;> rename_i free
  · cases h
    refine ⟨sound.follows .refl (Nat.le_refl _) rfl, fun b near ⟨isFree, _⟩ => ?_⟩
    have := near.adds r
    have := Grid.isFree_iff (g := node.grid) (p := r)
    grind
  replace free : node.grid.board r = .free := Grid.isFree_iff.1 (by simpa using free)
  have put : (node.put r job.winner.other).grid.board = _ := Grid.board_put free _
  have answered (follows : Follows job depth st st') (won : st'.ShowsWon (node.put r job.winner.other) depth) :
      Follows job depth st st' ∧ st'.ShowsAnswered node depth r :=
    ⟨follows, fun b near legal => ⟨(follows.calm calm).no_win near legal.1, won _ (put ▸ near.put r _)⟩⟩
  split at h
  · rename_i threat found
    cases h
    have ⟨follows, long, same⟩ := finish_spec sound threat (node.ply + 2)
    exact answered follows fun b near =>
      Threat.won (List.find?_some found :) near.adds (same near) (Nat.sub_pos_of_lt long)
  generalize found :
    job.tables.foul node.grid job.winner.other r (job.tables.star node.grid r job.winner.other) = foul at h
  split at h <;> rename_i isFoul
  · cases h
    have ⟨follows, same⟩ := add_spec sound (starsOf (r :: foul.judged))
    refine ⟨follows, fun b near ⟨_, legal⟩ => ?_⟩
    subst found
    rw [Tables.stays_foul free (fun e mem d i lo hi => same near _ (mem_starsOf mem d lo hi)) isFoul] at legal
    cases legal
  · have ⟨follows, won⟩ := attack_sound ih h sound (by rw [State.IsCalm, put]; exact calm.reply free)
    exact answered follows won

theorem replies_sound (ih : next.IsSound) {threats list} {replies : List Point}
    (h : replies.foldlM (reply next depth node threats list) st = .ok st')
    (sound : st.IsSound job depth) (calm : st.IsCalm node depth []) :
    Follows job depth st st' ∧ ∀ r ∈ replies, st'.ShowsAnswered node depth r := by
  induction replies generalizing st with
  | nil => cases h; exact ⟨sound.follows .refl (Nat.le_refl _) rfl, by simp⟩
  | cons r others more =>
    rw [List.foldlM_cons] at h
    cases tried : reply next depth node threats list st r <;> rw [tried] at h
    · cases h
    have ⟨first, answered⟩ := reply_sound ih tried sound calm
    have ⟨rest, all⟩ := more h first.sound (first.calm calm)
    refine ⟨first.trans rest, List.forall_mem_cons.2 ⟨fun b near legal => ?_, all⟩⟩
    exact (answered b (rest.covers near) legal).imp id (·.mono (Nat.sub_le_sub_right rest.longest _))

theorem Node.through_eq {m} (h : node.isKeptBy m) : node.grid.board.through m job.size = node.grid.board := by
  funext p
  simp only [isKeptBy, Bool.and_eq_true, List.all_eq_true, job.points_eq, mem_points, decide_eq_true_eq] at h
  by_cases on : p.isOn job.size
  · exact h.2 p on
  · simp [Board.through, Grid.board, m.apply_isOn, on]

/-- A reply is tried, or lies outside the zone, or has an earlier mirror image. -/
theorem repliesToTry_spec (list) (inner : Zone) {r : Point} (on : r.isOn job.size) :
    r ∈ repliesToTry depth node list inner ∨ inner.tolerance job.size (depth + 1) r ≠ 0 ∨
    (depth = 0 ∧ ∃ m, node.isKeptBy m ∧ (m.apply job.size r).index < r.index) := by
  have below := (inner.add_spec job.size 1 (job.listed list)).1 r.index
  by_cases zone : (inner.add 1 (job.listed list)).get! r.index = 0
  · have mem : r ∈ job.points := job.points_eq ▸ mem_points.2 on
    simp only [repliesToTry]
    split
    · exact .inl (List.mem_filter.2 ⟨mem, by simpa using zone⟩)
    split
    · exact .inl (List.mem_filter.2 ⟨mem, by simpa using zone⟩)
    · simp only [List.mem_filter, Bool.not_eq_true', List.any_eq_false]
      grind
  · have := mt (UInt8.toNat_inj (b := 0)).1 zone
    simp only [Zone.tolerance, on, if_true, UInt8.toNat_zero] at this ⊢
    omega

theorem close_spec (sound : st.IsSound job depth) (inner : State) :
    Follows job depth st (st.close job depth inner) ∧ inner.longest ≤ (st.close job depth inner).longest ∧
    ∀ p, (st.close job depth inner).zone.tolerance job.size depth p ≤
      inner.zone.tolerance job.size (depth + 1) p - 1 := by
  have ⟨below, low⟩ := st.zone.limit_spec id (fun p => min 3 (inner.zone.get! p.index).toNat - 1) job.points
  refine ⟨sound.follows ?_ (Nat.le_max_left ..) rfl, Nat.le_max_right .., fun p => ?_⟩ <;>
    simp only [State.close] <;> split
  · exact .refl
  · exact below
  · simp [Zone.tolerance, *]
  · by_cases on : p.isOn job.size
    · have := low job.size depth p (job.points_eq ▸ mem_points.2 on)
      simp only [Zone.tolerance, id, on, if_true] at this ⊢
      omega
    · simp [Zone.tolerance, on]

theorem calm_of_stones (node : Node job) (st : State) (depth) :
    st.IsCalm node depth (node.history.stones job.winner.other) :=
  .of_stones (fun _ stone => History.mem_stones job.small (by rwa [← job.empty_eq, node.replayed]))
    fun p => Nat.le_trans (Zone.tolerance_le p) (Nat.min_le_right ..)

theorem sound_of_empty (zone longest) : State.IsSound ⟨zone, ∅, longest⟩ job depth := by
  simp [State.IsSound]

theorem quiet_sound (ih : next.IsSound) {list} (h : quiet next depth node list st = .ok st')
    (sound : st.IsSound job depth) (calm : st.IsCalm node depth []) :
    Follows job depth st st' ∧ st'.ShowsLost job depth node.ply node.grid.board := by
  simp only [quiet] at h
  generalize passed : attack next _ _ _ _ _ _ = result at h
  obtain _ | inner := result
  · cases h
  have ⟨_, won⟩ := attack_sound ih passed (sound_of_empty _ _) (calm_of_stones node.pass _ _)
  have ⟨closed, long, less⟩ := close_spec sound inner
  have ⟨rest, tried⟩ := replies_sound ih h closed.sound (closed.calm calm)
  have follows := closed.trans rest
  have won (b) (near : inner.Covers job (depth + 1) node.grid.board b) :=
    (won b near).mono (Nat.sub_le_sub_right (Nat.le_trans long rest.longest) (node.ply + 1))
  refine ⟨follows, fun b near => ?_⟩
  have outer := rest.covers near
  refine .of_answered (won b (outer.mono fun p => Nat.le_trans (less p) (Nat.sub_le ..))) fun r => ?_
  induction index : r.index using Nat.strongRecOn generalizing r with | _ _ earlier =>
  intro legal
  have on : r.isOn job.size := node.grid.isOn_of (by have := near.adds r; have := legal.1; grind)
  obtain mem | outside | ⟨rfl, m, kept, before⟩ := repliesToTry_spec (node := node) (depth := depth) list inner.zone on
  · exact tried r mem b near legal
  · exact ⟨(follows.calm calm).no_win near legal.1, won _ (outer.skip less outside legal.1)⟩
  · -- With no pass open there is no extra stone to spoil the symmetry.
    obtain rfl : b = node.grid.board := funext fun p => near.same (by simp [Zone.tolerance])
    exact Answered.of_image (Node.through_eq kept) (earlier _ (index ▸ before) _ rfl) legal

theorem remember_spec (follows : Follows job depth st st') (lost : st'.ShowsLost job depth node.ply node.grid.board)
    (key) : Follows job depth st (st'.remember node key) := by
  refine ⟨follows.zone, follows.longest, fun other seen found => ?_⟩
  simp only [State.remember, Std.HashMap.getElem?_insert] at found
  split at found
  · cases found
    exact node.replayed ▸ lost
  · split at found
    · exact follows.sound other seen found
    · simp at found

theorem defend_sound (job : Job) (left : Nat) : (defend job left).IsSound := by
  induction left with
  | zero => intro _ _ _ _ _ _ _ h; cases h
  | succ left ih =>
    intro depth node recent threats list ⟨zone, seen, longest⟩ st' h sound calm
    simp only [defend] at h
    split at h
    · cases h
    rename_i settled found
    have ⟨below, calm⟩ := Zone.settle_spec found calm
    have first : Follows job depth _ ⟨settled, seen, longest⟩ := sound.follows below (Nat.le_refl _) rfl
    split at h
    · rename_i threat found
      have holds : threat.holds job node.grid := (List.find?_some found :)
      have ⟨second, long, same⟩ := finish_spec first.sound threat (node.ply + 2)
      have ⟨rest, tried⟩ := replies_sound ih h second.sound (second.calm calm)
      refine ⟨first.trans (second.trans rest), fun b near => ?_⟩
      have same := same (rest.covers near)
      have pos : 0 < st'.longest - (node.ply + 1) := by have := rest.longest; omega
      refine .of_answered (Threat.won holds near.adds same pos) fun r => ?_
      by_cases mem : r ∈ threat.guards job.rule
      · exact tried r mem b near
      refine fun ⟨free, _⟩ => ⟨((second.trans rest).calm calm).no_win near free, Threat.won holds ?_ ?_ pos⟩
      · intro p
        have := near.adds p
        grind [Board.put]
      · grind [Board.put]
    split at h <;> rename_i known
    · cases h
      simp only [State.knows, Option.any_eq_true, Bool.and_eq_true, beq_iff_eq] at known
      obtain ⟨entry, found, ply, same⟩ := known
      exact ⟨first, ply ▸ Grid.eq_of_same same ▸ first.sound _ entry found⟩
    · cases done : quiet (defend job left) depth node list ⟨settled, seen, longest⟩ <;> rw [done] at h <;> cases h
      have ⟨rest, lost⟩ := quiet_sound ih done first.sound calm
      exact ⟨remember_spec (first.trans rest) lost _, lost⟩

theorem run_sound {toMove afterPass plies} (h : run node toMove afterPass = .ok plies) :
    WinsWithin job.winner plies (.goesOn ⟨job.rule, job.size, node.grid.board, toMove, afterPass⟩) := by
  have forced := winsWithin_of_forced (rule := job.rule) (w := job.winner) plies node.grid.board
    fun p free => node.grid.isOn_of (by simp [free])
  simp only [run] at h
  split at h <;> rename_i turn
  · subst turn
    refine forced.1 ?_ _
    split at h <;> rename_i atOnce
    · cases h
      simp only [Option.any_eq_true, Bool.and_eq_true, Grid.isFree_iff] at atOnce
      obtain ⟨p, -, free, wins⟩ := atOnce
      exact .of_wins free wins Nat.one_pos
    · generalize done : attack _ _ _ _ _ _ _ = result at h
      cases result <;> cases h
      exact ((attack_sound (defend_sound job _) done (sound_of_empty _ _) (calm_of_stones _ _ _)).2 _ .refl).mono
        (Nat.sub_le ..)
  · cases afterPass <;> simp only [Bool.false_eq_true, if_false, if_true] at h
    · split at h
      · cases h
      generalize done : defend _ _ _ _ _ _ _ _ = result at h
      cases result <;> cases h
      rw [Color.eq_other turn]
      exact forced.2 (((defend_sound job _ done (sound_of_empty _ _) (calm_of_stones _ _ _)).2 _ .refl).mono
        (Nat.sub_le ..))
    · cases h

theorem check_sound {s : Setup} {small tables strategy plies} (h : check s small tables strategy = .ok plies) :
    WinsWithin strategy.winner plies s.game := by
  simp only [check] at h
  split at h <;> rename_i shows
  · rw [Setup.game, ← Grid.board_of_shows shows]
    exact run_sound h
  · cases h

end Goren.Win
