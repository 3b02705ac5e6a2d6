package io.db2imcp.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The policy or the YAML files came into force.
 *
 * @param policyHash the SHA-256 of the policy file; null if there is no policy
 * @param lifted how they protect less than those before, a sentence for each way
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@JsonPropertyOrder("event")
public record DefinitionsLoaded(@Nullable String policyHash, List<String> lifted) {
  @JsonProperty
  String event() {
    return policyHash == null ? "yaml_loaded" : "policy_loaded";
  }
}
