/** Gathers the results of a call that lists by index, as in `list((i) => world.metric(i))`. */
export function list<T>(at: (index: number) => T | undefined): T[] {
    const items: T[] = [];
    for (let item = at(0); item !== undefined; item = at(items.length)) items.push(item);
    return items;
}
