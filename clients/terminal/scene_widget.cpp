#include "terminal/scene_widget.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include <arbiter/text.hpp>
#include <arbiter/v1/scene.pb.h>

#include "terminal/panels.hpp"

namespace arbiter::terminal {
namespace {

constexpr std::size_t longest_typed_line = 1024;
constexpr Style bar_style{.reverse = true};
constexpr Style cursor_style{.ink = Color::Yellow, .paper = Color::Black, .reverse = true};
constexpr Style landing_style{.ink = Color::White, .paper = Color::Sea, .bold = true};

bool needs_asking(const Spot& spot) {
  if (spot.offers.size() != 1) return !spot.offers.empty();
  return !spot.offers.front().path.empty() || spot.offers.front().covers.size() > 1;
}

Point centre(const Spot& spot) {
  return spot.area.corner + Point{spot.area.size.width / 2, spot.area.size.height / 2};
}

bool offers(const Spot& spot, std::string_view text) {
  return std::ranges::find(spot.offers, text, &Offer::text) != spot.offers.end();
}

Canvas draw_commands(const std::vector<Offer>& commands, int width) {
  std::vector<Canvas> parts;
  for (const Offer& command : commands) {
    Canvas& part = parts.emplace_back();
    part.write_line(
        {},
        Line("F" + std::to_string(parts.size()), faint).add(" " + command.label + " ", bar_style));
    part.add({{{}, part.size()}, {command}});
  }
  return flow(parts, width, {1, 0});
}

// The end of what is being typed stays in sight.
Canvas draw_prompt(const std::string& prompt, const std::string& typed, int width) {
  Canvas canvas = wrap({Line(prompt, strong)}, width);
  const int last = canvas.size().height - 1;
  const int x = columns(canvas.row_text(last));
  const Point start = x + 12 > width ? Point{0, last + 1} : Point{x + (x > 0 ? 1 : 0), last};
  Canvas line;
  line.write_line({}, Line("> ", faint).add(typed).add(" ", bar_style));
  const int room = width - start.x;
  canvas.paste(start, line.cut({{std::max(line.size().width - room, 0), 0}, {room, 1}}));
  return canvas;
}

void erase_last_character(std::string& text) {
  while (!text.empty() && (text.back() & 0xc0) == 0x80) text.pop_back();
  if (!text.empty()) text.pop_back();
}

}  // namespace

Canvas SceneWidget::draw(const Page& page, Size size) {
  const int width = std::max(size.width - 2, 1);
  const Canvas commands = draw_commands(page.commands, width);
  const Canvas foot = draw_foot(page, width);
  const int commands_top = size.height - commands.size().height;
  const int foot_top = commands_top - foot.size().height;
  window_ = {{1, 1}, {width, std::max(foot_top - 1, 1)}};

  Canvas canvas;
  canvas.write({1, 0}, page.title);
  canvas.restyle({{}, {size.width, 1}}, bar_style);
  show_body(canvas, draw_body(page, window_.size));
  canvas.paste({1, foot_top}, foot);
  button_spots_ = canvas.spots();
  canvas.paste({1, commands_top}, commands);
  command_spots_.assign(canvas.spots().begin() + std::ssize(button_spots_), canvas.spots().end());
  show_cursor(canvas);
  return canvas;
}

Canvas SceneWidget::draw_foot(const Page& page, int width) const {
  const v1::Scene& scene = page.scene != nullptr ? *page.scene : v1::Scene::default_instance();
  Line notice = refusal_.empty() ? page.notice : Line(refusal_, alarming);
  if (!asking_.empty() && !is_pointing_)
    notice = {asking_.front().path.empty() ? "Which one?" : "Where to?", strong};
  const Canvas buttons = draw_buttons(asking_.empty() ? page.buttons : asking_, width);
  Canvas canvas = wrap({scene.news()}, width);
  canvas.paste({0, canvas.size().height}, flow({wrap({notice}, width), buttons}, width, {1, 0}));
  canvas.paste({0, canvas.size().height},
               draw_prompt(page.prompt.empty() ? scene.prompt() : page.prompt, typed_, width));
  return canvas;
}

void SceneWidget::show_body(Canvas& canvas, const Canvas& body) {
  const int hidden = std::max(body.size().height - window_.size.height, 0);
  scroll_ = std::clamp(scroll_, 0, hidden);
  canvas.paste(window_.corner, body.cut({{0, scroll_}, window_.size}));
  const int edge = window_.size.width + 1;
  if (scroll_ > 0) canvas.write({edge, 1}, "▲", strong);
  if (scroll_ < hidden) canvas.write({edge, window_.size.height}, "▼", strong);

  body_spots_ = body.spots();
  for (Spot& spot : body_spots_) {
    spot.area.corner = spot.area.corner + window_.corner + Point{0, -scroll_};
  }
  const auto still_offered = [&](const Spot& spot) { return offers(spot, asking_.front().text); };
  if (!asking_.empty() && std::ranges::none_of(body_spots_, still_offered)) asking_.clear();
}

void SceneWidget::show_cursor(Canvas& canvas) const {
  if (!asking_.empty()) canvas.restyle(button_spots_.at(answer_).area, cursor_style);
  for (const Spot& landing : body_spots_) {
    if (!moves_through(landing).empty() && window_.contains(landing.area.corner)) {
      canvas.restyle(landing.area, landing_style);
    }
  }
  const Spot* spot = cursor_spot();
  if (spot == nullptr) return;
  if (!spot->offers.empty()) {
    for (const Point offset :
         (asking_.empty() ? spot->offers.front() : asking_.at(answer_)).covers) {
      const Point point = centre(*spot) + offset;
      if (window_.contains(point)) canvas.write(point, "□", landing_style);
    }
  }
  if (window_.contains(spot->area.corner)) canvas.restyle(spot->area, cursor_style);
}

std::optional<std::string> SceneWidget::handle(const Input& input) {
  if (input.kind != Input::Nothing && !input.repeated) refusal_.clear();
  switch (input.kind) {
    case Input::Text:
      if (input.text == " " && typed_.empty()) return enter();
      if (typed_.size() < longest_typed_line) typed_ += input.text;
      break;
    case Input::Enter:
      return enter();
    case Input::Click:
      return input.repeated ? std::nullopt : click(input.point);
    case Input::Quit:
      return "quit";
    case Input::Function:
      if (input.number > std::ssize(command_spots_)) break;
      return pick(command_spots_.at(input.number - 1));
    case Input::Backspace:
      erase_last_character(typed_);
      break;
    case Input::Escape:
      typed_.clear();
      asking_.clear();
      break;
    case Input::Next:
      cycle(1);
      break;
    case Input::Previous:
      cycle(-1);
      break;
    case Input::Up:
      step({0, -1});
      break;
    case Input::Down:
      step({0, 1});
      break;
    case Input::Left:
      step({-1, 0});
      break;
    case Input::Right:
      step({1, 0});
      break;
    case Input::PageUp:
      scroll_ -= (window_.size.height + 1) / 2;
      break;
    case Input::PageDown:
      scroll_ += (window_.size.height + 1) / 2;
      break;
    case Input::Nothing:
      break;
  }
  return std::nullopt;
}

void SceneWidget::point_at(std::string_view move) {
  const auto found =
      std::ranges::find_if(body_spots_, [&](const Spot& spot) { return offers(spot, move); });
  if (found == body_spots_.end()) return;
  move_cursor(*found);
  if (!needs_asking(*found)) return;
  asking_ = found->offers;
  is_pointing_ = true;
  answer_ =
      static_cast<std::size_t>(std::ranges::find(asking_, move, &Offer::text) - asking_.begin());
}

void SceneWidget::reset() {
  scroll_ = 0;
  cursor_.reset();
  asking_.clear();
}

std::optional<std::string> SceneWidget::enter() {
  if (!typed_.empty()) {
    asking_.clear();
    return std::string(trim(std::exchange(typed_, {})));
  }
  if (!asking_.empty()) return pick({{}, {Offer{asking_.at(answer_).text}}});
  if (button_spots_.size() == 1) return pick(button_spots_.front());
  const Spot* spot = cursor_spot();
  return spot != nullptr ? pick(*spot) : std::nullopt;
}

std::optional<std::string> SceneWidget::click(Point point) {
  for (const auto* spots : {&button_spots_, &command_spots_}) {
    for (const Spot& spot : *spots) {
      if (spot.area.contains(point)) return pick({{}, {Offer{spot.offers.front().text}}});
    }
  }
  const Spot* spot = window_.contains(point) ? spot_at(point) : nullptr;
  if (spot == nullptr) return std::nullopt;
  if (std::vector<Offer> fitting = moves_through(*spot); !fitting.empty()) {
    if (fitting.size() == 1) {
      cursor_.reset();
      fitting.front().path.clear();
    }
    return pick({{}, std::move(fitting)});
  }
  refusal_ = spot->refusal;
  if (spot->offers.empty()) return std::nullopt;
  cursor_.reset();
  if (needs_asking(*spot)) move_cursor(*spot);
  return pick(*spot);
}

// The moves of the piece that was picked, which has the cursor, that land on another spot.
std::vector<Offer> SceneWidget::moves_through(const Spot& landing) const {
  const Spot* piece = cursor_spot();
  if (piece == nullptr || piece == &landing) return {};
  std::vector<Offer> fitting = asking_;
  std::erase_if(fitting, [&](const Offer& offer) {
    return std::ranges::count(offer.path, landing.area.corner - piece->area.corner) == 0;
  });
  return fitting;
}

std::optional<std::string> SceneWidget::pick(const Spot& spot) {
  asking_.clear();
  answer_ = 0;
  is_pointing_ = false;
  refusal_ = spot.refusal;
  if (spot.offers.size() == 1 && !needs_asking(spot)) return spot.offers.front().text;
  asking_ = spot.offers;
  return std::nullopt;
}

// To the nearest spot that way, keeping to the row or the column where there is one.
void SceneWidget::step(Point direction) {
  const Spot* from = cursor_spot();
  if (body_spots_.empty()) scroll_ += direction.y;
  if (from == nullptr || !asking_.empty()) return cycle(direction.x + direction.y);
  const Spot* nearest = from;
  int least = std::numeric_limits<int>::max();
  for (const Spot& spot : body_spots_) {
    const Point offset{centre(spot).x - centre(*from).x, centre(spot).y - centre(*from).y};
    const int along = offset.x * direction.x + offset.y * direction.y;
    const int across = std::abs(offset.x * direction.y + offset.y * direction.x);
    if (along <= 0 || along + 100 * across >= least) continue;
    least = along + 100 * across;
    nearest = &spot;
  }
  move_cursor(*nearest);
}

// To the next spot that offers something.
void SceneWidget::cycle(int direction) {
  if (!asking_.empty()) {
    answer_ = (answer_ + asking_.size() + direction) % asking_.size();
    return;
  }
  const auto count = std::ssize(body_spots_);
  const Spot* from = cursor_spot();
  auto index = from != nullptr ? from - body_spots_.data() : -std::max(direction, 0);
  for (int tried = 0; tried < count; ++tried) {
    index = (index + count + direction) % count;
    if (!body_spots_[index].offers.empty()) return move_cursor(body_spots_[index]);
  }
}

// The cursor is kept in the unscrolled body, and the body scrolls to keep it in sight.
void SceneWidget::move_cursor(const Spot& spot) {
  const Point point = centre(spot);
  cursor_ = point + Point{0, scroll_};
  const int top = window_.corner.y;
  scroll_ += point.y - std::clamp(point.y, top, top + window_.size.height - 1);
}

const Spot* SceneWidget::spot_at(Point point) const {
  const auto found = std::ranges::find_if(
      body_spots_, [&](const Spot& spot) { return spot.area.contains(point); });
  return found == body_spots_.end() ? nullptr : &*found;
}

const Spot* SceneWidget::cursor_spot() const {
  return cursor_ ? spot_at(*cursor_ + Point{0, -scroll_}) : nullptr;
}

}  // namespace arbiter::terminal
