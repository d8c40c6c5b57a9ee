import Formal.Check
import Formal.Tabulate

/-!
# Reading what `unpack.py` sends

Each line is a name and some numbers. Only `Input.game` and `Input.answer` have to be right. A
mistake elsewhere can make the checker refuse a certificate, but never accept one.
-/

deriving instance Hashable for Tile

abbrev Input := List (String × List Nat)

def require (condition : Bool) (reason : String) : Except String Unit :=
  if condition then pure () else throw reason

def Input.parse (lines : List String) : Except String Input :=
  lines.mapM fun line => do
    let name :: fields := line.splitOn " " | throw "a line is empty"
    let some numbers := fields.mapM (·.toNat?) | throw "a number is malformed"
    return (name, numbers)

/-- The numbers of each line with this name. -/
def Input.rows (input : Input) (name : String) : List (List Nat) :=
  (input.filter (·.1 = name)).map (·.2)

def Input.numbers (input : Input) (name : String) : List Nat := (input.rows name).flatten

def Input.choice {α} (input : Input) (options : List (String × α)) : Except String α :=
  match options.filter (input.rows ·.1 ≠ []) with
  | [(_, value)] => pure value
  | _ => throw "the rules are malformed"

def Input.game (input : Input) : Except String Game := return {
  feedback := ← input.choice [("colours", .colours), ("pegs", .pegs), ("places", .places)]
  mode := ← input.choice [("normal", .normal), ("hard", .hard), ("strict", .strict)]
  guesses := input.rows "guess"
  secrets := input.rows "secret"
  cap := (input.numbers "cap").head?
  opening := input.rows "opening" }

/-- Enter the tree that a list begins with, in preorder, and return the rest of the list. -/
def Table.grow (T : Table) : (fuel : Nat) → List Reply → (members guesses : List Nat) →
    StateT (Std.HashMap (List Reply) Word) (Except String) (List Nat)
  | fuel + 1, replies, members, g :: rest => do
    modify (·.insert replies (T.word g))
    require (g < T.words.size) "the strategy has an unknown guess"
    ((T.parts g members).mergeSort (·.2.headD 0 ≤ ·.2.headD 0)).foldlM (init := rest)
      fun rest (code, part) => T.grow fuel (replies ++ [T.reply g code]) part rest
  | _, _, _, _ => throw "the strategy is too short"

def Input.answer (input : Input) (T : Table) : Except String Answer := do
  let [total] := input.numbers "total" | return .impossible
  let guesses := input.numbers "strategy"
  let (rest, tree) ← (T.grow guesses.length [] T.secrets guesses).run ∅
  require rest.isEmpty "the strategy is too long"
  return .optimal (fun history => tree.getD (history.map (·.reply)) []) total

def Table.readSymmetry (T : Table) (images : List Nat) : Except String Symmetry := do
  require (images.mergeSort = T.all) "a symmetry is no permutation"
  return ⟨images.toArray, ((images.zipIdx.mergeSort (·.1 ≤ ·.1)).map (·.2)).toArray⟩

/-- A nogood is a claim of an infinite cost, which has to hold without a look at any child. -/
def Table.readNogoods (T : Table) (cap : Option Nat) (rows : List (List Nat)) :
    Except String (Array Claim) :=
  rows.foldlM (init := #[]) fun earlier row => do
    let members := T.secrets.filter (· ∈ row.tail)
    require (row.tail.all (· ∈ members) && cap.any (row.headD 0 ≤ ·)) "a nogood is malformed"
    let state : State := ⟨[], cap.map (· - row.headD 0), none, members⟩
    let striking := earlier.toList.zipIdx.filter (·.1.strikesFor ⟨state, infinite, [], []⟩)
    require (infinite ≤ T.scanBound state.left members.length (T.top none members) ||
      T.all.all fun g => striking.any (T.isBlind g ·.1.state.members))
      s!"nogood {earlier.size} is not proven"
    return earlier.push ⟨state, infinite, [], striking.map (·.2)⟩

/-- A row has a rule, a parent, a guess, a witness, a bound and the numbers of symmetries. -/
def Table.readClaims (T : Table) (cap : Option Nat) (nogoods : List Nat) (rows : List (List Nat)) :
    Except String (Array Claim) :=
  rows.foldlM (init := #[]) fun earlier row => do
    let rule :: parent :: g :: witness :: bound :: symmetries := row | throw "a claim is malformed"
    let state ← if earlier.isEmpty then pure (T.start cap) else do
      let some ⟨state, _, _, _⟩ := earlier[parent]? | throw "a claim has no earlier parent"
      require (g ∈ T.guesses state.legal && witness ∈ state.members && witness ≠ g)
        "a claim's state cannot happen"
      let code := T.code g witness
      pure (T.child state g code (T.part state.members g code))
    let isFree := state.opening.isEmpty
    require (rule ∈ if isFree then [1, 2, 3] else [0, 3]) "a claim's rule does not suit it"
    let symmetries := if isFree && rule ≥ 2 then symmetries else []
    return earlier.push ⟨state, bound, symmetries, if rule = 3 then nogoods else []⟩

/-- The nogoods are numbered after the file's claims. -/
def Input.proof (input : Input) (T : Table) : Except String Proof := do
  let (cap, rows) := ((input.numbers "proof-cap").head?, input.rows "claim")
  let nogoods ← T.readNogoods cap (input.rows "nogood")
  let claims ← T.readClaims cap (.range' rows.length nogoods.size) rows
  let symmetries ← (input.rows "symmetry").mapM T.readSymmetry
  let rising := claims.toList.zipIdx.mergeSort (·.1.bound ≤ ·.1.bound)
  return {
    table := T
    symmetries := symmetries.toArray
    claims := claims ++ nogoods.map fun n => { n with nogoods := n.nogoods.map (· + rows.length) }
    index := .ofList (rising.map fun (claim, number) => (claim.state, number))
    sets := .ofList (rising.map (·.1.state.members))
    workers := (input.numbers "workers").headD 1 }
