import type { Language } from "../language.ts";
import { english } from "./english.ts";
import { spanish } from "./spanish.ts";

/** To add a language, write its file and list it here. A sentence that gives no clue is read as the first. */
export const LANGUAGES: readonly Language[] = [english, spanish];
