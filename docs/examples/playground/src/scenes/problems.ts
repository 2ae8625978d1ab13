/** One of sward's errors or warnings, or one of the page's own. */
export interface Problem {
    severity: 'error' | 'warning';
    message: string;
    /** Where it is in the scene's text, counting from 1. One in another file, or in none, has no place. */
    place?: { line: number; column: number } | undefined;
}

export function problemIn(sceneName: string, severity: Problem['severity'], message: string): Problem {
    const [, name, line, column] = /^(.+?)\.json:(\d+):(\d+): /.exec(message) ?? [];
    const place = name === sceneName ? { line: Number(line), column: Number(column) } : undefined;
    return { severity, message, place };
}
