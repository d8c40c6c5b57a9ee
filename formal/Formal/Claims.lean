import Formal.Children

/-!
# Checking claims

Each claim is checked with the others taken for granted. That is sound by induction on the cost of
a solution, since what is left of one after its first guess costs less.
-/

/-- Whether a guess neither wins nor splits some members. -/
def Table.isBlind (T : Table) (g : Nat) (members : List Nat) : Bool :=
  let code := T.code g (members.headD 0)
  members.all fun s => s ≠ g && T.code g s = code

/-- The guesses that may come first. -/
def Table.choices (T : Table) (state : State) : List Nat :=
  match state.opening with
  | [] => T.guesses state.legal
  | forced :: _ => (T.guesses state.legal).filter (· = forced)

/-- Whether a guess that is blind to the members of `other` costs what `claim` says. -/
def Claim.strikesFor (other claim : Claim) : Bool :=
  other.state.members.isSublist claim.state.members && claim.bound ≤ other.bound &&
    other.state.opening = [] && isLooser other.state.left (claim.state.left.map (· - 1)) &&
    (other.state.legal = none || other.state.legal = claim.state.legal)

namespace Proof
variable (P : Proof)

def used (claim : Claim) : List Symmetry := claim.symmetries.filterMap (P.symmetries[·]?)

def ranks (claim : Claim) : Array Nat := orbitRanks (P.used claim) P.table.words.size

/-- The claim is among them itself, which rules out the guesses that tell nothing. -/
def striking (claim : Claim) : List Claim :=
  (claim :: claim.nogoods.filterMap (P.claims[·]?)).filter (·.strikesFor claim)

/-- Whether each of some guesses costs the bound, or has a mirror image of a lower rank. -/
def settles (claim : Claim) (guesses : List Nat) (memo : P.table.Memo) : Bool × P.table.Memo :=
  if guesses.isEmpty then (true, memo) else
  let (T, state, size) := (P.table, claim.state, claim.state.members.length)
  let top := T.top state.legal state.members
  if claim.bound ≤ T.scanBound state.left size top then (true, memo) else
  let (used, ranks, striking) := (P.used claim, P.ranks claim, P.striking claim)
  let offsets := T.offsetsOf state.members
  let result := guesses |> (firstFailing · · memo) fun g memo =>
    if used.any (fun σ => ranks.getD (σ.image g) 0 < ranks.getD g 0) ||
      claim.bound ≤ countBound state.left size (state.members.countP (· == g))
        (min (T.width g) (T.roughParts offsets g)) (min top T.widest) ||
      striking.any (T.isBlind g ·.state.members)
    then (true, memo) else P.refutes state top (claim.bound - size) g memo
  (result.1.isNone, result.2)

/-- The workers share the guesses of claim 0, and take turns at the other claims. -/
def share (worker number : Nat) (claim : Claim) : List Nat :=
  if number = 0 then (P.table.choices claim.state).filter (· % P.workers = worker)
  else if number % P.workers = worker then P.table.choices claim.state else []

def work (worker : Nat) : Option (Claim × Nat) :=
  (firstFailing (fun job => P.settles job.1 (P.share worker job.2 job.1))
    P.claims.toList.zipIdx ∅).1

/-- The number of a claim that does not hold. -/
def unproven : Option Nat := ((mapInParallel P.work (.range P.workers)).findSome? id).map (·.2)

def isWellFormed : Bool :=
  0 < P.workers && P.claims.toList.all (fun claim =>
    claim.state.members ≠ [] && (P.used claim).all (·.fixes claim.state)) &&
  (mapInParallel P.table.isSymmetry P.symmetries.toList).all id

variable {P} {claim : Claim} {p : Policy} {t : Nat → Nat}

theorem struck_sound (mem : claim ∈ P.claims) (some : claim.state.members ≠ [])
    (h : P.table.Solves claim.state p t) (below : P.TrueBelow (sumOf t claim.state.members))
    {other} (strikes : other ∈ P.striking claim)
    (blind : P.table.isBlind (p []) other.state.members) :
    claim.bound ≤ sumOf t claim.state.members := by
  obtain ⟨listed, strikes⟩ := List.mem_filter.1 strikes
  replace listed : other ∈ P.claims := by
    rcases List.mem_cons.1 listed with rfl | listed
    · exact mem
    · obtain ⟨i, -, hi⟩ := List.mem_filterMap.1 listed
      exact Array.mem_of_getElem? hi
  simp only [Claim.strikesFor, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq,
    List.isSublist_iff_sublist] at strikes
  obtain ⟨⟨⟨⟨sub, high⟩, opening⟩, looser⟩, legal⟩ := strikes
  have child := h.subset (c := P.table.code (p []) (other.state.members.headD 0)) sub
    (by simpa [Table.isBlind] using blind)
  have wider : P.table.guesses claim.state.legal ⊆ P.table.guesses other.state.legal ∧
      P.table.guesses other.state.legal ⊆ P.table.all := by
    rcases legal with legal | legal <;> rw [legal]
    · exact ⟨h.fits.1, .refl _⟩
    · exact ⟨.refl _, h.fits.1⟩
  have := below other listed _ (t · - 1) ⟨⟨wider.2, child.fits.2⟩, child.nodup,
    fun s hs => (child.finds s hs).relax (.inr opening)
      fun _ hx => wider.1 (Table.narrow_subset hx),
    fun s hs => isLooser_sound looser (child.capped s hs)⟩
  have := sumOf_sublist (t · - 1) sub
  have := h.cost_eq
  have := List.length_pos_iff.2 some
  omega

theorem settles_sound (ok : P.table.Sound) (mem : claim ∈ P.claims)
    (some : claim.state.members ≠ []) (h : P.table.Solves claim.state p t)
    (below : P.TrueBelow (sumOf t claim.state.members)) {guesses memo} (among : p [] ∈ guesses)
    (settled : (P.settles claim guesses memo).1) :
    claim.bound ≤ sumOf t claim.state.members ∨ ∃ σ ∈ P.used claim,
      (P.ranks claim).getD (σ.image (p [])) 0 < (P.ranks claim).getD (p []) 0 := by
  have best := ok.top h.fits
  obtain ⟨s, hs⟩ := List.exists_mem_of_ne_nil _ some
  have hg := h.fits.1 (h.first hs).2.1
  simp only [settles] at settled
  rw [if_neg (by simpa using List.ne_nil_of_mem among)] at settled
  split at settled
  next high => exact .inl (Nat.le_trans high (h.scanBound_le ok some best))
  obtain ⟨memo, passed⟩ := firstFailing_none (Option.isNone_iff_eq_none.1 settled) _ among
  split at passed
  next spared =>
    simp only [Bool.or_eq_true, List.any_eq_true, decide_eq_true_eq] at spared
    rcases spared with (mirrored | counted) | ⟨other, strikes, blind⟩
    · exact .inr mirrored
    · exact .inl <| Nat.le_trans counted <| h.countBound_le ok some best (Nat.le_refl _) <|
        (ok.few_width hg h.fits.2).min (ok.few_roughParts hg h.fits.2)
    · exact .inl (struck_sound mem some h below strikes blind)
  · have := refutes_sound ok h best below passed
    have := h.cost_eq
    omega

/-- Every choice of every claim falls to some worker. -/
theorem settled (workers : 0 < P.workers) (proven : P.unproven = none) (mem : claim ∈ P.claims)
    {g} (choice : g ∈ P.table.choices claim.state) :
    ∃ guesses memo, g ∈ guesses ∧ (P.settles claim guesses memo).1 := by
  obtain ⟨number, found⟩ := List.getElem?_of_mem (Array.mem_toList_iff.2 mem)
  have done : ∀ worker < P.workers, P.work worker = none := by simpa [unproven] using proven
  obtain ⟨memo, passed⟩ := firstFailing_none
    (done _ (Nat.mod_lt (if number = 0 then g else number) workers)) (claim, number)
    (List.mem_zipIdx_iff_getElem?.2 found)
  refine ⟨_, memo, ?_, passed⟩
  by_cases first : number = 0 <;> simp [share, first, choice]

theorem claims_true (ok : P.table.Sound) (formed : P.isWellFormed) (proven : P.unproven = none)
    (k) : P.TrueBelow k := by
  simp only [isWellFormed, mapInParallel_eq, List.all_map, Function.comp, id, Bool.and_eq_true,
    decide_eq_true_eq, List.all_eq_true, Array.mem_toList_iff] at formed
  obtain ⟨⟨workers, claims⟩, symmetries⟩ := formed
  induction k with
  | zero => exact fun _ _ _ _ _ less => absurd less (Nat.not_lt_zero _)
  | succ k ih =>
    intro claim mem p t h less
    obtain ⟨some, fixes⟩ := claims claim mem
    generalize hr : (P.ranks claim).getD (p []) 0 = rank
    induction rank using Nat.strongRecOn generalizing p t with | ind rank lower => ?_
    have choice : p [] ∈ P.table.choices claim.state := by
      obtain ⟨s, hs⟩ := List.exists_mem_of_ne_nil _ some
      obtain ⟨-, legal, forced⟩ := h.first hs
      unfold Table.choices
      split
      · exact legal
      next opening => exact List.mem_filter.2 ⟨legal, decide_eq_true (forced _ (by simp [opening]))⟩
    obtain ⟨guesses, memo, among, passed⟩ := settled workers proven mem choice
    have below : P.TrueBelow (sumOf t claim.state.members) :=
      fun c hc p' t' h' _ => ih c hc p' t' h' (by omega)
    rcases settles_sound ok mem some h below among passed with done | ⟨σ, used, falls⟩
    · exact done
    obtain ⟨i, -, hi⟩ := List.mem_filterMap.1 used
    obtain ⟨p', t', h', first, same⟩ :=
      h.mirror ok (symmetries σ (Array.mem_of_getElem? hi)) (fixes σ used)
    exact same ▸ lower _ (hr ▸ falls) p' t' h' (by omega) (by rw [first])

end Proof
