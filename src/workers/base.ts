// What an extension of the orb game gets as `base`: the standard game's fields, by attribute name.
import type { Derived, Input, Link, NumberInput, Section } from "../engine/index.ts";

type Each<Name extends string, Field> = { readonly [K in Name]: Field };
type Rows<S extends string, Fields> = Section<S> & { readonly fields: Each<"name", Input<string, S>> & Fields };

type Skill = "might" | "finesse" | "wits" | "lore" | "presence" | "craft";
type Stat = "power" | "guard" | "speed" | "vigour";
type Track = "skill" | "trait" | "extras";
type Foe = "initiative" | "attack" | "defence" | "damage" | "guard" | "health";
type Question = "goal" | "trouble" | "discovery" | "ally";
type Achievement =
  | "first_merge"
  | "first_recipe"
  | "four_elements"
  | "giant"
  | "peace"
  | "last_stand"
  | "rescue"
  | "gift"
  | "lost_place"
  | "apprentice";

type Ticks = "advancing" | `question_${Question}` | `achievement_${Achievement}${"" | "_paid"}`;
type Typed = "health" | "xp" | "chapter" | "free_advances" | Skill | `${Track}_advances` | `foe_${Foe}`;
type Budgets = "skill_budget" | "skill_spent" | "trait_slots" | "trait_count" | "extras_slots" | "extras_count";
type Totals =
  "health_max" | "orbs_wielded" | Stat | `${Skill}_${"bonus" | "total"}` | `${Track}_${"level" | "overflow"}`;

interface Sections {
  readonly repeating_traits: Rows<"traits", Each<"text", Input<string, "traits">>>;
  readonly repeating_extras: Rows<"extras", { text: Input<string, "extras">; used: Input<boolean, "extras"> }>;
  readonly repeating_orbs: Rows<
    "orbs",
    Each<"fire" | "earth" | "wind" | "water", NumberInput<"orbs">> &
      Each<"worth" | "level" | "tier", Derived<number, "orbs">> &
      Each<"ratio" | "type" | "recipe", Derived<string, "orbs">> & {
        selected: Input<boolean, "orbs">;
        gear: Link<"orbs", "gear">;
      }
  >;
  readonly repeating_gear: Rows<
    "gear",
    Each<"damage" | "sockets", NumberInput<"gear">> & { skill: Input<string, "gear">; equipped: Input<boolean, "gear"> }
  >;
}

export interface OrbFields
  extends Each<Typed, NumberInput>,
    Each<Budgets | Totals, Derived<number>>,
    Each<"character_name" | "concept" | "notes" | "modifier" | "last_roll", Input<string>>,
    Each<Ticks, Input<boolean>>,
    Each<`${Track}_rank`, Derived<string>>,
    Sections {
  readonly whisper: Input<"never" | "always" | "ask">;
  readonly role: Input<"hero" | "foe">;
}
