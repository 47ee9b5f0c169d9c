import * as v from "valibot";

/** An option that is a whole number of at least 1. */
export function limitOption(description: string, byDefault: number): v.OptionalSchema<v.GenericSchema<number>, number> {
  return v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.description(description)), byDefault);
}
