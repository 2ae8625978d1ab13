/** Reads the parameters of a mesh, a species and the wind from the JSON Schema of scenes. */
import type { Sward } from 'sward';

/** A value as a scene writes it. */
export type Value = number | string | boolean | readonly number[];

/** Values by their paths, such as "leaf.color". */
export type Values = ReadonlyMap<string, Value>;

/** The part of JSON Schema that sward uses for these keys. */
interface Schema {
    description?: string;
    type?: string | string[];
    enum?: string[];
    examples?: string[];
    const?: number;
    minimum?: number;
    maximum?: number;
    anyOf?: Schema[];
    items?: Schema;
    properties?: Record<string, Schema>;
    additionalProperties?: Schema;
    'x-unit'?: string;
    'x-applies-to'?: { type: string[] };
    'x-show-only'?: boolean;
}

export interface Parameter {
    path: string;
    kind: 'number' | 'integer' | 'seed' | 'vector' | 'color' | 'choice' | 'switch';
    help: string;
    unit: string;
    /** The limits of a number, or of each component of a vector. */
    min: number;
    max: number;
    choices: readonly string[];
}

/** What the schema says about plants. */
export class Catalog {
    readonly #wind: Schema;
    readonly #species: Schema;
    readonly #mesh: Schema;

    constructor(sward: Sward) {
        const scene: Schema = sward.schema();
        this.#wind = property(scene, 'wind');
        this.#species = property(scene, 'species').additionalProperties ?? {};
        this.#mesh = property(this.#species, 'mesh');
    }

    get presets(): string[] {
        return property(this.#mesh, 'preset').examples ?? [];
    }

    get builtInSpecies(): string[] {
        return property(this.#species, 'base').examples ?? [];
    }

    /** The parameters of one generator. The preset chooses `type`, so that is not one of them. */
    mesh(type: string): Parameter[] {
        const applies = (schema: Schema): boolean => schema['x-applies-to']?.type.includes(type) ?? true;
        return flatten(this.#mesh, applies).filter(({ path }) => path !== 'type');
    }

    /** The numbers of a species that only change how it bends. */
    sway(): Parameter[] {
        return flatten(this.#species, (schema) => schema['x-show-only'] === true && schema.type === 'number');
    }

    wind(key: string): Parameter {
        return parameterOf(key, property(this.#wind, key));
    }
}

function property(schema: Schema, key: string): Schema {
    const found = schema.properties?.[key];
    if (!found) throw new Error(`The schema has no key "${key}".`);
    return found;
}

/** Lists the wanted keys of an object and of the objects inside it, but for comments and free text. */
function flatten(object: Schema, isWanted: (schema: Schema) => boolean, prefix = ''): Parameter[] {
    return Object.entries(object.properties ?? {})
        .filter(([key, schema]) => key !== 'comment' && schema.type !== 'string' && isWanted(schema))
        .flatMap(([key, schema]) =>
            schema.properties
                ? flatten(schema, isWanted, `${prefix}${key}.`)
                : parameterOf(prefix + key, schema),
        );
}

function parameterOf(path: string, schema: Schema): Parameter {
    const number = schema.items ?? schema;
    const forms = number.anyOf ?? [number];
    return {
        path,
        kind: kindOf(path, schema),
        help: schema.description ?? '',
        unit: schema['x-unit'] ?? '',
        min: Math.min(...forms.flatMap((form) => form.const ?? form.minimum ?? [])),
        max: forms.find((form) => 'maximum' in form)?.maximum ?? Number.POSITIVE_INFINITY,
        choices: schema.enum ?? [],
    };
}

function kindOf(path: string, schema: Schema): Parameter['kind'] {
    if (schema.enum) return 'choice';
    if (schema.type === 'boolean') return 'switch';
    if (schema.type === 'array') return path.endsWith('color') ? 'color' : 'vector';
    // A seed is an integer, or a string if a double cannot hold it.
    if (Array.isArray(schema.type)) return 'seed';
    return schema.type === 'integer' ? 'integer' : 'number';
}

export function isSame(a: Value | undefined, b: Value | undefined): boolean {
    return JSON.stringify(a) === JSON.stringify(b);
}
