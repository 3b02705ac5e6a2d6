package io.db2imcp.tools.request;

import io.db2imcp.access.Caller;
import io.db2imcp.audit.Client;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.systems.execution.Cancellation;
import org.jspecify.annotations.Nullable;

/**
 * What the transport knows of a request: who sent it, where to, and whether they still wait.
 *
 * @param baseUrl the application's address as this caller knows it, with no trailing slash
 */
public record Request(
    Caller caller,
    Vocabulary vocabulary,
    String baseUrl,
    @Nullable Client client,
    Cancellation cancellation,
    Progress progress) {}
