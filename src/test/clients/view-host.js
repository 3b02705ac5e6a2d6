// Runs in the browser of view.test.js: a chat client that consists of the official bridge and one sandboxed frame.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

/** Settles when the view has said that it is initialized. */
window.frameTheView = async (html) => {
  const frame = document.body.appendChild(document.createElement('iframe'));
  frame.sandbox = 'allow-scripts';
  frame.width = 760;

  const bridge = new AppBridge(null, { name: 'view-check', version: '1' }, {}, { hostContext: { theme: 'dark' } });
  bridge.onerror = (error) => console.error(error.message);
  bridge.onsizechange = ({ height }) => (frame.height = height);
  const initialized = new Promise((resolve, reject) => {
    bridge.oninitialized = resolve;
    setTimeout(() => reject(new Error('The view did not finish the handshake in 30 seconds.')), 30_000);
  });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  window.bridge = bridge;
  await initialized;
};
