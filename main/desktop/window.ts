import { app, BrowserWindow, nativeTheme, type WebContents } from 'electron';
import { bridgeChannels } from '../contract/bridge.ts';
import type { Place, WindowEvent } from '../contract/events.ts';
import { appOrigin } from './lock-down.ts';
import { appFile } from './paths.ts';

function addressOf(place?: Place): string {
  const fragment = place ? `#${[place.page, place.detail].filter(Boolean).join('/')}` : '';
  return `${appOrigin}/index.html${fragment}`;
}

/** The one window. It exists only while it is open, so that the tray alone stays small. */
export class MainWindow {
  #window: BrowserWindow | null = null;

  open(place?: Place): void {
    const window = this.#window ?? this.#create();
    if (window.webContents.getURL() === '' || window.webContents.isLoading()) {
      // A load is given up when another place is asked for, or the window closes, before it ends.
      window.loadURL(addressOf(place)).catch(() => {});
    } else if (place) {
      this.send({ type: 'navigate', ...place });
    }
    if (window.isMinimized()) window.restore();
    void app.dock?.show();
    window.show();
    app.focus({ steal: true });
  }

  send(event: WindowEvent): void {
    this.#window?.webContents.send(bridgeChannels.event, event);
  }

  /** Drops all that the page has read. */
  reload(): void {
    this.#window?.webContents.reload();
  }

  holds(contents: WebContents): boolean {
    return this.#window?.webContents === contents;
  }

  #create(): BrowserWindow {
    const window = new BrowserWindow({
      title: 'Vigil',
      width: 980,
      height: 680,
      minWidth: 760,
      minHeight: 520,
      icon: appFile('assets/icon.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1c20' : '#fafafb',
      autoHideMenuBar: true,
      webPreferences: {
        preload: appFile('dist/preload/index.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
        webgl: false,
      },
    });
    const forget = (): void => {
      if (this.#window !== window) return;
      this.#window = null;
      app.dock?.hide();
    };
    window.webContents.once('destroyed', forget);
    window.once('closed', forget);
    // A dead page would stay on screen as a blank sheet. The next opening starts afresh.
    window.webContents.on('render-process-gone', () => window.destroy());
    this.#window = window;
    return window;
  }
}
