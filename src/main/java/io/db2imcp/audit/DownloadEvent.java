package io.db2imcp.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for an export's file.
 *
 * @param exportId the start of the link's id, as in the record of the call that made the file
 * @param identity who made the file; null if no file was found
 * @param clientId the OAuth client through which the file was made
 * @param profile the maker's own IBM i profile, if the file was made under one
 * @param client the program that asked for the file
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonPropertyOrder("event")
public record DownloadEvent(
    String exportId,
    @Nullable String identity,
    @Nullable String subject,
    @Nullable String clientId,
    @Nullable String system,
    @Nullable String profile,
    @Nullable List<ColumnRead> columns,
    String ip,
    @Nullable Client client,
    String outcome,
    @Nullable Long bytes,
    @Nullable Integer rowCount) {

  public static DownloadEvent notFound(String exportId, String ip, @Nullable Client client) {
    return new DownloadEvent(
        exportId, null, null, null, null, null, null, ip, client, "not_found", null, null);
  }

  @JsonProperty
  String event() {
    return "export_download";
  }
}
