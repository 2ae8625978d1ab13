/** node screenshot.mjs FILE.jpg: plays a little in the opening scene, and takes the manual's picture. */
import { startBrowser } from './browser.mjs';
import { WorldPage } from './world_page.mjs';

const browser = await startBrowser();
// Only the last picture needs all its pixels.
const prepare = (page) => page.addInitScript('devicePixelRatio = 0.1');
const page = await browser.open('', { width: 1360, height: 800, reducedMotion: 'reduce', prepare });
const world = new WorldPage(page);
await world.settle();
await world.use('Mow', [0.4, 0.85], [0.33, 0.62], [0.4, 0.5]);
await world.use('Crate', [0.34, 0.6]);
await world.use('Ignite', [0.68, 0.6]);
await world.press('>', '>', '>');
await page.evaluate('devicePixelRatio = 1');
await world.button('Look').click();
await world.press('.');
await page.screenshot({ path: process.argv[2], quality: 82, timeout: 600_000 });
await browser.close();
