#include "exports/yaml_excerpt.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>
#include <openssl/evp.h>
#include <yaml.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter::exports {
namespace {

constexpr int max_depth = 256;
constexpr std::size_t max_nodes = 1'000'000;
constexpr std::size_t max_text_bytes = 400;

const YamlNode null_node;

std::string_view view_of(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

std::string from_base64(std::string_view text) {
  std::string digits = join(split(text), "");
  digits.resize(digits.size() / 4 * 4);
  std::vector<unsigned char> bytes(digits.size());
  const int size =
      EVP_DecodeBlock(bytes.data(), reinterpret_cast<const unsigned char*>(digits.data()),
                      static_cast<int>(digits.size()));
  bytes.resize(std::max<std::ptrdiff_t>(size - std::ranges::count(digits, '='), 0));
  return {bytes.begin(), bytes.end()};
}

class ExcerptParser {
 public:
  ExcerptParser(std::string_view text, const std::set<std::string>& keys,
                std::deque<YamlNode>& nodes)
      : keys_(keys), nodes_(nodes) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(
        &parser_, reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data()),
        text.size());
  }
  ExcerptParser(const ExcerptParser&) = delete;
  ExcerptParser& operator=(const ExcerptParser&) = delete;
  ~ExcerptParser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  const YamlNode* read_document() {
    next();  // the start of the stream
    if (next() == YAML_STREAM_END_EVENT) return &null_node;
    next();
    const YamlNode* root = read_node(0, true);
    next();  // the end of the document
    if (next() != YAML_STREAM_END_EVENT) throw at_event(Error::BadData, "a second document begins");
    return root;
  }

 private:
  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    const std::string place = parser_.error == YAML_READER_ERROR
                                  ? fmt::format("byte {}", parser_.problem_offset + 1)
                                  : fmt::format("line {}", parser_.problem_mark.line + 1);
    throw Error(Error::BadData, fmt::format("{}: not YAML: {}", place, parser_.problem));
  }

  [[nodiscard]] Error at_event(Error::Kind kind, const std::string& message) const {
    return {kind, fmt::format("line {}: {}", event_.start_mark.line + 1, message)};
  }

  [[nodiscard]] std::string_view anchor() const {
    if (event_.type == YAML_SCALAR_EVENT) return view_of(event_.data.scalar.anchor);
    return view_of(event_.type == YAML_SEQUENCE_START_EVENT ? event_.data.sequence_start.anchor
                                                            : event_.data.mapping_start.anchor);
  }

  // The start of the text, if the event is a scalar.
  [[nodiscard]] std::string_view scalar_text() const {
    if (event_.type != YAML_SCALAR_EVENT) return {};
    return {reinterpret_cast<const char*>(event_.data.scalar.value),
            std::min(event_.data.scalar.length, max_text_bytes)};
  }

  // An alias counts too, since a list of them takes memory.
  void count_kept() {
    if (++kept_ <= max_nodes) return;
    throw at_event(Error::OverLimit,
                   fmt::format("over {} values are needed or have anchors", max_nodes));
  }

  // Reads from the present event to the node's last. Returns null if it is dropped. What has
  // an anchor is kept, since it may be wanted later.
  const YamlNode* read_node(int depth, bool wanted) {
    if (depth > max_depth) {
      throw at_event(Error::OverLimit, fmt::format("it is nested over {} deep", max_depth));
    }
    if (event_.type == YAML_ALIAS_EVENT) return wanted ? read_alias() : nullptr;
    const std::string name(anchor());
    YamlNode* node = nullptr;
    if (wanted || !name.empty()) {
      count_kept();
      node = &nodes_.emplace_back();
    }
    if (!name.empty()) anchors_[name] = node;
    if (event_.type == YAML_SEQUENCE_START_EVENT) {
      read_sequence(node, depth);
    } else if (event_.type == YAML_MAPPING_START_EVENT) {
      read_mapping(node, depth);
    } else if (node != nullptr) {
      read_scalar(*node);
    }
    return node;
  }

  const YamlNode* read_alias() {
    count_kept();
    const std::string name(view_of(event_.data.alias.anchor));
    const auto found = anchors_.find(name);
    if (found != anchors_.end()) return found->second;
    throw at_event(Error::BadData, "the alias " + quote(name) + " has no anchor");
  }

  void read_scalar(YamlNode& node) const {
    static const std::set<std::string_view> nulls = {"", "~", "null", "Null", "NULL"};
    const std::string_view text = scalar_text();
    if (event_.data.scalar.plain_implicit != 0 && nulls.contains(text)) return;
    node.kind = YamlNode::Scalar;
    node.text =
        view_of(event_.data.scalar.tag).ends_with("binary") ? from_base64(text) : std::string(text);
  }

  void read_sequence(YamlNode* node, int depth) {
    const bool kept = node != nullptr;
    if (kept) node->kind = YamlNode::Sequence;
    while (next() != YAML_SEQUENCE_END_EVENT) {
      const YamlNode* item = read_node(depth + 1, kept);
      if (kept) node->items.push_back(item);
    }
  }

  void read_mapping(YamlNode* node, int depth) {
    const bool kept = node != nullptr;
    if (kept) node->kind = YamlNode::Mapping;
    while (next() != YAML_MAPPING_END_EVENT) {
      const std::string key(scalar_text());
      const bool wanted = kept && (depth == 0 || keys_.contains(key));
      read_node(depth + 1, false);  // the key, which may have an anchor or be a whole collection
      next();
      const YamlNode* value = read_node(depth + 1, wanted);
      if (wanted) node->fields[key] = value;
    }
  }

  const std::set<std::string>& keys_;
  std::deque<YamlNode>& nodes_;
  std::map<std::string, const YamlNode*> anchors_;
  std::size_t kept_ = 0;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

}  // namespace

const YamlNode& YamlNode::field(const std::string& key) const {
  const auto found = fields.find(key);
  return found == fields.end() ? null_node : *found->second;
}

YamlExcerpt::YamlExcerpt(std::string_view text, const std::set<std::string>& keys)
    : root_(ExcerptParser(text, keys, nodes_).read_document()) {}

}  // namespace arbiter::exports
