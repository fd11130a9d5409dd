// Serves the demos' page until it is stopped, on $PORT or the first free port from 8000.
import { PAGE, servePage } from './page.js';

const { url } = await servePage(process.env.PORT ? Number(process.env.PORT) : undefined);
console.log(`The page is in ${PAGE}. Open ${url}, and press Ctrl+C to stop.`);
