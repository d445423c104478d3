// The process's Prometheus metrics. Any thread may use them. A label's value must come from a short
// fixed list, never from a caller.
#pragma once

#include <map>
#include <string>

namespace prometheus {
class Counter;
class Gauge;
}  // namespace prometheus

namespace arbiter {

using MetricLabels = std::map<std::string, std::string>;

// Each makes its metric the first time, and the metric lasts as long as the process.
prometheus::Counter& counter(const std::string& name, const std::string& help,
                             const MetricLabels& labels = {});
prometheus::Gauge& gauge(const std::string& name, const std::string& help,
                         const MetricLabels& labels = {});

// Adds one to a counter.
void count_event(const std::string& name, const std::string& help, const MetricLabels& labels = {});

// What visitors hold of a quota, and how often it had no room for them.
prometheus::Gauge& usage_gauge(const std::string& quota);
prometheus::Counter& refusal_counter(const std::string& quota);

// Logs and counts a new connection to "gRPC", "HTTP" or "telnet".
void note_connection(const std::string& listener, const std::string& address);

// All of them, in Prometheus's text format.
std::string metrics_text();

}  // namespace arbiter
