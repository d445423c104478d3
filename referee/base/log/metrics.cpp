#include "log/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <arbiter/text.hpp>

#include "log/log.hpp"

namespace arbiter {
namespace {

// It is never destroyed, since a thread may still count while the process exits.
prometheus::Registry& metric_registry() {
  static auto* const instance = new prometheus::Registry();
  return *instance;
}

}  // namespace

prometheus::Counter& counter(const std::string& name, const std::string& help,
                             const MetricLabels& labels) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(metric_registry()).Add(labels);
}

prometheus::Gauge& gauge(const std::string& name, const std::string& help,
                         const MetricLabels& labels) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(metric_registry()).Add(labels);
}

void count_event(const std::string& name, const std::string& help, const MetricLabels& labels) {
  counter(name, help, labels).Increment();
}

prometheus::Gauge& usage_gauge(const std::string& quota) {
  return gauge("arbiter_quota_used", "What visitors hold now", {{"quota", quota}});
}

prometheus::Counter& refusal_counter(const std::string& quota) {
  return counter("arbiter_quota_refused_total", "Requests for which there was no room",
                 {{"quota", quota}});
}

void note_connection(const std::string& listener, const std::string& address) {
  log_info("{} connection from {}", listener, address);
  count_event("arbiter_connections_total", "Connections that were accepted",
              {{"listener", lower_case(listener)}});
}

std::string metrics_text() {
  return prometheus::TextSerializer().Serialize(metric_registry().Collect());
}

}  // namespace arbiter
