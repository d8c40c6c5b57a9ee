import Formal.Check

/-- Whatever it is given for a proof, the checker accepts only an answer that is true. -/
theorem check_sound (game : Game) (answer : Answer) (proof : Proof) :
    check game answer proof = .valid → answer.IsTrueOf game :=
  isTrueOf_of_check
