/** Whether a host is this computer, the one place to which a password may travel unencrypted. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}
