/** Certificates and key stores for TLS, both to callers and to systems. */
@NullMarked
package io.db2imcp.launcher.tls;

import org.jspecify.annotations.NullMarked;
