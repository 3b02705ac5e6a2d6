package io.db2imcp.launcher;

import io.db2imcp.config.Product;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingSource;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Switches on Liberty's features for metrics and spans, each of which costs memory. */
final class MonitoringFeatures {

  private MonitoringFeatures() {}

  /** Includes the features that are on, and returns the system properties that they need. */
  static Map<String, String> add(SettingSource given, LaunchXml xml) {
    RunMode mode = RunMode.read(given);
    if (!mode.isPrivate() && given.flag("METRICS_ENABLED", true)) {
      xml.include(Path.of("metrics.xml"));
    }
    if (mode.isCommand() || given.flag("OTEL_SDK_DISABLED", !given.flag("OTEL_ENABLED", false))) {
      return Map.of();
    }
    xml.include(Path.of("telemetry.xml"));
    Map<String, String> properties = asIbmsServerMeansThem(given);
    // The log may quote Db2's messages, so it is not sent unless the operator asks.
    properties.put("otel.logs.exporter", given.text("OTEL_LOGS_EXPORTER").orElse("none"));
    properties.put("otel.metrics.exporter", given.text("OTEL_METRICS_EXPORTER").orElse("none"));
    properties.put("otel.service.name", given.text("OTEL_SERVICE_NAME").orElse(Product.NAME));
    properties.put("otel.sdk.disabled", "false");
    return properties;
  }

  /** Left alone, the Java SDK would send gRPC to an HTTP collector, and ignore a bare ratio. */
  private static Map<String, String> asIbmsServerMeansThem(SettingSource given) {
    Map<String, String> properties = new HashMap<>();
    String protocol =
        given.firstSet("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL");
    if (given.text("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT").orElse("").endsWith("/v1/traces")) {
      properties.put(
          "otel.exporter.otlp.traces.protocol", given.text(protocol).orElse("http/protobuf"));
    }
    if (given.text("OTEL_TRACES_SAMPLER_ARG").isPresent()) {
      properties.put(
          "otel.traces.sampler",
          given.text("OTEL_TRACES_SAMPLER").orElse("parentbased_traceidratio"));
    }
    return properties;
  }
}
