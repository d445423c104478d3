// Preloaded into a referee, this keeps in FILE.synced what a power cut would be sure to leave of
// each file: its content at its last sync.
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int fsync(int file) {
  struct stat status;
  if (fstat(file, &status) != 0) return -1;
  if (!S_ISREG(status.st_mode) || getenv("SYNC_DOES_NOTHING")) return 0;

  char link[64], path[PATH_MAX] = "", draft[PATH_MAX + 16], synced[PATH_MAX + 16];
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) < 0) abort();
  snprintf(draft, sizeof draft, "%s.syncing", path);
  snprintf(synced, sizeof synced, "%s.synced", path);

  // Opening the file again and closing it would end SQLite's locks on it.
  const int copy = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  char block[65536];
  ssize_t count = 0;
  for (off_t at = 0; (count = pread(file, block, sizeof block, at)) > 0; at += count) {
    if (write(copy, block, count) != count) abort();
  }
  close(copy);
  return rename(draft, synced);
}

int fdatasync(int file) { return fsync(file); }
