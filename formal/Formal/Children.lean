import Std.Data.HashSet.Basic
import Formal.Scores
import Formal.Symmetry

/-! # Refuting a guess by the bounds of its children -/

/-- That a state costs at least `bound`. The other fields say what may spare it some guesses. -/
structure Claim where
  state : State
  bound : Nat
  symmetries : List Nat
  /-- The numbers of claims whose members a guess may leave together. -/
  nogoods : List Nat

/-- Everything that the checker is given beside the game and the answer. None of it is trusted. -/
structure Proof where
  table : Table
  symmetries : Array Symmetry
  claims : Array Claim
  /-- The number of the best claim about each state. -/
  index : Std.HashMap State Nat
  /-- The members of the claims' states. -/
  sets : Std.HashSet (List Nat)
  workers : Nat

structure Child where
  code : Nat
  members : List Nat
  size : Nat
  floor : Nat

namespace Proof
variable (P : Proof)

def claimed (state : State) : Nat :=
  match P.index[state]?.bind (P.claims[·]?) with
  | some claim => if claim.state = state then claim.bound else 0
  | none => 0

/-- After the opening, one or two members are guessed in turn, so their first bound is exact. -/
@[inline] def mayRise (parent : State) (child : Child) : Bool :=
  child.size > 2 || !parent.opening.tail.isEmpty

/-- The best bound that takes no scan. -/
def recall (memo : P.table.Memo) (state : State) : Nat :=
  match memo.get? (state.legal, state.members) with
  | some top => max (P.claimed state) (P.table.scanBound state.left state.members.length top)
  | none => P.claimed state

/-- Scan children until their bounds have risen by what is missing. -/
def makeUp (state : State) (g : Nat) : List Child → Nat → P.table.Memo → Bool × P.table.Memo
  | [], missing, memo => (missing = 0, memo)
  | child :: rest, missing, memo =>
    if missing = 0 then (true, memo) else
    let found := memo.top (P.table.narrow state.legal g child.code) child.members
    let bound := P.table.scanBound (state.left.map (· - 1)) child.members.length found.1
    makeUp state g rest (missing - (bound - child.floor)) found.2

/-- The children, with bounds from their sizes and the state's best score. -/
def roughChildren (state : State) (top g : Nat) : List Child :=
  let left := state.left.map (· - 1)
  (P.table.parts g state.members).map fun part =>
    let size := part.2.length
    ⟨part.1, part.2, size, P.table.scanBound left size (min (size + 1) top)⟩

/-- A child's legal guesses take long to list, so they are listed only if a claim may apply. -/
def recalled (memo : P.table.Memo) (state : State) (g : Nat) (child : Child) : Child :=
  let known :=
    if mayRise state child && (P.table.game.mode = .normal || P.sets.contains child.members)
    then P.recall memo (P.table.child state g child.code child.members) else 0
  { child with floor := max child.floor known }

/-- Whether the children cost `need` in all. The cheaper bounds are tried first. -/
def refutes (state : State) (top need g : Nat) (memo : P.table.Memo) : Bool × P.table.Memo :=
  let rough := P.roughChildren state top g
  if need ≤ sumOf (·.floor) rough then (true, memo) else
  let known := rough.map (P.recalled memo state g)
  let missing := need - sumOf (·.floor) known
  if missing = 0 then (true, memo) else
  P.makeUp state g ((known.filter (mayRise state)).mergeSort (·.size ≥ ·.size)) missing memo

/-- The hypothesis of the induction: no solution that costs less than `k` breaks a claim. -/
def TrueBelow (k : Nat) : Prop :=
  ∀ claim ∈ P.claims, ∀ p t, P.table.Solves claim.state p t →
    sumOf t claim.state.members < k → claim.bound ≤ sumOf t claim.state.members

/-- The cost `t` of this state is at least its claimed bound and its scan bound. -/
def Bounded (t : Nat → Nat) (state : State) : Prop :=
  P.claimed state ≤ sumOf t state.members ∧
    P.table.scanBound state.left state.members.length (P.table.top state.legal state.members) ≤
      sumOf t state.members

def Good (t : Nat → Nat) (state : State) (g : Nat) (child : Child) : Prop :=
  child.floor ≤ sumOf t child.members ∧ P.Bounded t (P.table.child state g child.code child.members)

variable {P} {state : State} {p : Policy} {t : Nat → Nat}

theorem TrueBelow.claimed_le {k} (below : P.TrueBelow k) (h : P.table.Solves state p t)
    (less : sumOf t state.members < k) : P.claimed state ≤ sumOf t state.members := by
  unfold claimed
  split
  next claim found =>
    obtain ⟨i, -, hi⟩ := Option.bind_eq_some_iff.1 found
    split
    next same => subst same; exact below claim (Array.mem_of_getElem? hi) p t h less
    · omega
  · omega

theorem Bounded.recall_le (h : P.Bounded t state) (memo) :
    P.recall memo state ≤ sumOf t state.members := by
  unfold recall
  split
  next top _ => rw [top.2]; exact Nat.max_le.2 h
  · exact h.1

theorem Good.recalled {g child} (h : P.Good t state g child) (memo) :
    P.Good t state g (P.recalled memo state g child) := by
  refine ⟨Nat.max_le.2 ⟨h.1, ?_⟩, h.2⟩
  split
  · exact h.2.recall_le memo
  · omega

theorem makeUp_sound {g} (children) : ∀ {missing memo}, (∀ c ∈ children, P.Good t state g c) →
    (P.makeUp state g children missing memo).1 →
    missing ≤ sumOf (fun c => sumOf t c.members - c.floor) children := by
  induction children with
  | nil => simp [makeUp]
  | cons child rest ih =>
    intro missing memo good h
    obtain ⟨own, others⟩ := List.forall_mem_cons.1 good
    simp only [makeUp] at h
    split at h
    · omega
    have later := ih others h
    have scanned := own.2.2
    simp only [Table.child, Table.Memo.top_eq, sumOf_cons] at scanned later ⊢
    omega

theorem good_roughChildren (ok : P.table.Sound) (h : P.table.Solves state p t) {top}
    (best : P.table.Top state.legal state.members top)
    (below : P.TrueBelow (sumOf t state.members)) :
    ∀ child ∈ P.roughChildren state top (p []), P.Good (t · - 1) state (p []) child := by
  intro child listed
  obtain ⟨⟨c, members⟩, mem, rfl⟩ := List.mem_map.1 listed
  obtain ⟨-, rfl, some⟩ := Table.mem_parts.1 mem
  have sub : (P.table.part state.members (p []) c).Sublist state.members := List.filter_sublist
  have solves := h.part c
  refine ⟨solves.scanBound_le ok some (best.subset Table.narrow_subset sub.subset),
    below.claimed_le solves ?_, solves.scanBound_le ok some (ok.top solves.fits)⟩
  rw [h.cost_eq]
  exact Nat.lt_of_le_of_lt (sumOf_sublist _ sub) <| Nat.lt_add_of_pos_left <|
    Nat.lt_of_lt_of_le (List.length_pos_iff.2 some) sub.length_le

theorem refutes_sound (ok : P.table.Sound) (h : P.table.Solves state p t) {top need memo}
    (best : P.table.Top state.legal state.members top)
    (below : P.TrueBelow (sumOf t state.members))
    (refuted : (P.refutes state top need (p []) memo).1) :
    need ≤ sumOf (t · - 1) state.members := by
  have rough := good_roughChildren ok h best below
  have known : ∀ c ∈ (P.roughChildren state top (p [])).map (P.recalled memo state (p [])),
      P.Good (t · - 1) state (p []) c := List.forall_mem_map.2 fun c hc => (rough c hc).recalled _
  have whole : sumOf (sumOf (t · - 1) ·.members) (P.roughChildren state top (p [])) ≤
      sumOf (t · - 1) state.members := by
    rw [roughChildren, sumOf_map]
    exact Table.sumOf_parts ..
  have slack {children : List Child} (good : ∀ c ∈ children, P.Good (t · - 1) state (p []) c) :
      sumOf (sumOf (t · - 1) ·.members) children = sumOf (·.floor) children +
        sumOf (fun c => sumOf (t · - 1) c.members - c.floor) children :=
    sumOf_add fun c hc => (Nat.add_sub_cancel' (good c hc).1).symm
  have first := slack rough
  have second := (sumOf_map ..).symm.trans (slack known)
  change sumOf (sumOf (t · - 1) ·.members) (P.roughChildren state top (p [])) = _ at second
  simp only [refutes] at refuted
  split at refuted
  · omega
  split at refuted
  · omega
  have made := makeUp_sound _
    (fun c hc => known c (List.mem_filter.1 (List.mem_mergeSort.1 hc)).1) refuted
  rw [sumOf_perm _ (List.mergeSort_perm ..)] at made
  have := Nat.le_trans made (sumOf_sublist _ List.filter_sublist)
  omega

end Proof
