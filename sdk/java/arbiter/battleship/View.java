package arbiter.battleship;

import arbiter.Fields;
import java.util.List;

/** A move is a ship such as "a1-e1" until the fleet is placed, and then a square. */
public final class View {
  public static final String GAME = "battleship";
  /** In the order in which they are placed. */
  public static final List<Integer> SHIP_LENGTHS = List.of(5, 4, 3, 3, 2);

  public final int seat;
  /** The bot's own, as far as it is placed. */
  public final List<String> fleet;
  /** Where each seat's ships lie. */
  public final List<Sea> seas;
  /** The sea that the bot shoots at. */
  public final Sea target;

  private View(Fields fields) {
    seat = fields.integer("seat");
    fleet = fields.texts("fleet");
    seas = List.of(new Sea(fields.text("sea0"), fields.texts("sunk0")),
        new Sea(fields.text("sea1"), fields.texts("sunk1")));
    target = seas.get(1 - seat);
  }

  public static View parse(String text) {
    return new View(new Fields(text));
  }

  /** The length of the next ship, or 0 when it is time to shoot. */
  public int lengthToPlace() {
    return fleet.size() < SHIP_LENGTHS.size() ? SHIP_LENGTHS.get(fleet.size()) : 0;
  }
}
