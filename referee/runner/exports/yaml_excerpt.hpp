// The few values that are wanted of a large YAML document. The rest is parsed and dropped, since a
// tree of all of it would take a hundred times the memory of its text.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter::exports {

struct YamlNode {
  enum Kind { Null, Scalar, Sequence, Mapping };

  // Null if it has no such key.
  [[nodiscard]] const YamlNode& field(const std::string& key) const;

  Kind kind = Null;
  std::string text{};  // the first 400 bytes of a scalar, decoded if it is binary
  std::vector<const YamlNode*> items{};
  std::map<std::string, const YamlNode*> fields{};
};

class YamlExcerpt {
 public:
  // Keeps every key of the outermost mapping, and of the others only `keys`. An alias is the very
  // node of its anchor. Throws Error::BadData or Error::OverLimit, naming the line.
  YamlExcerpt(std::string_view text, const std::set<std::string>& keys);
  YamlExcerpt(const YamlExcerpt&) = delete;
  YamlExcerpt& operator=(const YamlExcerpt&) = delete;

  [[nodiscard]] const YamlNode& root() const { return *root_; }

 private:
  std::deque<YamlNode> nodes_;
  const YamlNode* root_;
};

}  // namespace arbiter::exports
