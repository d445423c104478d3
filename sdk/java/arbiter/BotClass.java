package arbiter;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/** An author's class, and its object for the game under way. */
final class BotClass {
  private final Class<?> type;
  private final Method choose;
  private final Class<?> viewType;
  private final Method parse;
  private Object bot;

  BotClass(Class<?> type) throws ReflectiveOperationException {
    this.type = type;
    choose = findChoose(type);
    choose.setAccessible(true);
    viewType = choose.getParameterTypes()[0];
    parse = viewType == String.class ? null : viewType.getMethod("parse", String.class);
    Class.forName(choose.getReturnType().isPrimitive() ? type.getName()
        : choose.getReturnType().getName());
  }

  private static Method findChoose(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        Class<?>[] parameters = method.getParameterTypes();
        if (method.getName().equals("choose") && !method.isBridge() && parameters.length == 2
            && parameters[1] == Turn.class) {
          return method;
        }
      }
    }
    throw new Forfeit("has no method choose(VIEW, Turn) in its class " + type.getName());
  }

  Object game() throws ReflectiveOperationException {
    return parse == null ? "*" : viewType.getField("GAME").get(null);
  }

  void create(Setup setup) throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 1
          && constructor.getParameterTypes()[0] == Setup.class) {
        constructor.setAccessible(true);
        bot = constructor.newInstance(setup);
        return;
      }
    }
    Constructor<?> plain = type.getDeclaredConstructor();
    plain.setAccessible(true);
    bot = plain.newInstance();
  }

  Object choose(Turn turn) throws ReflectiveOperationException {
    return choose.invoke(bot, parse == null ? turn.view() : parse.invoke(null, turn.view()), turn);
  }
}
