import type { Reply } from './generated/calls.js';

/**
 * Lends `reply` to a callback for as long as that runs. What the callback throws becomes its answer, so the
 * library cleans up and names the file.
 * @internal
 */
export function withReply(reply: Reply, callback: (reply: Reply) => number): number {
    try {
        return callback(reply);
    } catch (error) {
        reply.error(error instanceof Error ? error.message : String(error));
        return 0;
    } finally {
        reply.dispose();
    }
}
