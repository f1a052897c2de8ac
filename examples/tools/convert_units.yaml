# An enum tells the model every choice, and an interface document refines the tool.
specification: anguscopilot-tool/1.0.0
info:
  name: convert_units
  description: Converts a length, a mass or a temperature from one unit to another.
spec:
  implementation: script
  input:
    type: object
    required: [value, from, to]
    properties:
      value: { type: number }
      from: &unit { type: string, enum: [mm, cm, m, km, in, ft, yd, mi, g, kg, oz, lb, K, C, F] }
      to: *unit
  output:
    type: object
    required: [value, unit]
  script:
    language: javascript
    source: |
      const quantities = {
        length: { mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048, yd: 0.9144, mi: 1609.344 },
        mass: { g: 1, kg: 1000, oz: 28.349523125, lb: 453.59237 },
        temperature: { K: 9, C: 9, F: 5 },
      };
      const freezing = { K: 273.15, F: 32 };
      const { from, to } = input;
      const [quantity, size] = Object.entries(quantities).find(([, units]) => from in units);
      if (!(to in size)) throw new RangeError(`${from} is a ${quantity}, so "to" must be one of ${Object.keys(size)}`);
      const value = ((Number(input.value) - (freezing[from] ?? 0)) * size[from]) / size[to] + (freezing[to] ?? 0);
      return { value: Number(value.toPrecision(12)), unit: to };
  x-examples:
    - input: { value: 26.2, from: mi, to: km }
      output: { value: 42.1648128, unit: km }
    - input: { value: 98.6, from: F, to: C }
      output: { value: 37, unit: C }
    - name: different quantities
      input: { value: 1, from: kg, to: m }
      error: execution_failed
---
schema_version: 0.2.0
interface_id: convert_units.v1
tool_id: convert_units
# A model sees the schema only once it has searched for the tool.
schema_visibility: deferred
search_hint: metric imperial miles kilometres pounds celsius fahrenheit
