// Connects to the target port on loopback.
#include <netinet/in.h>
#include <sys/socket.h>

#include "faulty.hpp"

void misbehave(const Scene& scene) {
  const sockaddr_in address{AF_INET, htons(scene.number()), {htonl(INADDR_LOOPBACK)}};
  tell(connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<const sockaddr*>(&address),
               sizeof address) == 0);
}
