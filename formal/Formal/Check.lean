import Formal.Claims
import Formal.Play

/-! # The checker -/

/-- Whether the answer follows, if every strategy takes at least `bound` guesses in all. -/
def Answer.followsFrom (game : Game) (bound : Nat) : Answer → Bool
  | .optimal _ total => total ≤ bound
  | .impossible => game.cap.any (game.secrets.length * · < bound)

def Answer.isAttained (game : Game) : Answer → Bool
  | .optimal strategy total => game.takes strategy total
  | .impossible => true

def Claim.shows (claim : Claim) (T : Table) (answer : Answer) : Bool :=
  claim.state = T.start claim.state.left && isLooser claim.state.left T.game.cap &&
    answer.followsFrom T.game claim.bound

inductive Verdict | valid | invalid (reason : String)

def check (game : Game) (answer : Answer) (proof : Proof) : Verdict :=
  if !answer.isAttained game then .invalid "the strategy breaks a rule, or has another total"
  else if !(proof.table.game = game && proof.table.isSound) then .invalid "the table is wrong"
  else if !proof.claims[0]?.any (·.shows proof.table answer) then
    .invalid "claim 0 shows too little"
  else if !proof.isWellFormed then .invalid "a symmetry is false, or does not fix its state"
  else match proof.unproven with
    | some number => .invalid s!"claim {number} is not proven"
    | none => .valid

theorem Answer.isTrueOf_of_bound {game bound} {answer : Answer} (attained : answer.isAttained game)
    (follows : answer.followsFrom game bound)
    (least : ∀ strategy total, game.Takes strategy total → bound ≤ total) :
    answer.IsTrueOf game := by
  cases answer with
  | optimal strategy total =>
    exact ⟨Game.takes_sound attained,
      fun other its h => Nat.le_trans (of_decide_eq_true follows) (least other its h)⟩
  | impossible =>
    intro strategy total h
    have := least strategy total h
    obtain ⟨cap, capped, high⟩ := (Option.any_eq_true _ _).1 follows
    obtain ⟨turns, finds, rfl⟩ := h
    have : sumOf turns game.secrets ≤ game.secrets.length * cap :=
      sumOf_le_mul fun w hw => by simpa using (finds w hw).capped cap capped
    simp only [sumOf, decide_eq_true_eq] at *
    omega

theorem isTrueOf_of_check {game answer proof} (h : check game answer proof = .valid) :
    answer.IsTrueOf game := by
  obtain ⟨attained, ⟨rfl, sound⟩, first, formed, proven⟩ : answer.isAttained game ∧
      (proof.table.game = game ∧ proof.table.isSound) ∧
      proof.claims[0]?.any (·.shows proof.table answer) ∧ proof.isWellFormed ∧
      proof.unproven = none := by
    unfold check at h
    repeat' split at h
    all_goals first | contradiction | simp_all
  obtain ⟨claim, found, shows⟩ := (Option.any_eq_true _ _).1 first
  simp only [Claim.shows, Bool.and_eq_true, decide_eq_true_eq] at shows
  obtain ⟨⟨start, looser⟩, follows⟩ := shows
  have ok := Table.sound sound
  refine Answer.isTrueOf_of_bound attained follows fun strategy total takes => ?_
  obtain ⟨p, t, solves, rfl⟩ := ok.solves looser takes
  have := Proof.claims_true ok formed proven _ claim (Array.mem_of_getElem? found) p t
    (start ▸ solves) (Nat.lt_succ_self _)
  rwa [start] at this
