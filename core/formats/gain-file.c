#include "formats/gain-file-private.h"

#include "model/gain-limits-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40
#define MAX_FILE_BYTES ((gsize) GAIN_MAX_FILE_MIB << 20)
#define FIRST_READ_BYTES 65536

/* Gives 0 or an errno. There is always room for one byte more than is expected, to find the end with. */
static int
read_all (int fd, gsize expected_size, char **data, gsize *size)
{
  gsize capacity = 0;

  while (*size <= MAX_FILE_BYTES)
    {
      if (*size == capacity)
        {
          capacity = CLAMP (2 * capacity, expected_size, MAX_FILE_BYTES) + 1;

          char *grown = g_try_realloc (*data, capacity);

          if (grown == NULL)
            return ENOMEM;
          *data = grown;
        }

      ssize_t n_read = read (fd, *data + *size, capacity - *size);

      if (n_read == 0)
        return 0;
      if (n_read > 0)
        *size += (gsize) n_read;
      else if (errno != EINTR)
        return errno;
    }
  return EFBIG;
}

static int
read_file (const char *path, char **data, gsize *size)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  struct stat status;

  if (fd < 0)
    return errno;

  guint64 stated_size = fstat (fd, &status) == 0 && S_ISREG (status.st_mode) ? (guint64) status.st_size : 0;
  int failure =
      stated_size > MAX_FILE_BYTES ? EFBIG : read_all (fd, MAX (stated_size, FIRST_READ_BYTES), data, size);

  close (fd);
  return failure;
}

void
gain_file_set_load_error (GError **error, const char *name, int failure)
{
  int code = (int) g_file_error_from_errno (failure);

  if (failure == EFBIG)
    g_set_error (error, G_FILE_ERROR, code, _ ("%s: the file is larger than the limit of %d MiB"), name,
                 GAIN_MAX_FILE_MIB);
  else
    g_set_error (error, G_FILE_ERROR, code, "%s: %s", name, g_strerror (failure));
}

/* g_file_get_contents() would read /dev/zero until memory runs out. */
GBytes *
gain_file_load (const char *path, GError **error)
{
  g_autofree char *data = NULL;
  gsize size = 0;
  int failure = read_file (path, &data, &size);

  if (failure == 0)
    return g_bytes_new_take (g_realloc (g_steal_pointer (&data), MAX (size, 1)), size);

  g_autofree char *name = g_filename_display_name (path);

  gain_file_set_load_error (error, name, failure);
  return NULL;
}

static bool
same_inode (const struct stat *a, const struct stat *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool
gain_file_is_same (const char *path, const char *other_path)
{
  struct stat a;
  struct stat b;

  return stat (path, &a) == 0 && stat (other_path, &b) == 0 && S_ISREG (a.st_mode) && same_inode (&a, &b);
}

bool
gain_file_is_stdout (const char *path)
{
  struct stat file;
  struct stat out;

  if (g_str_equal (path, "-"))
    return true;
  /* Any number of writers can share a terminal or /dev/null. */
  return stat (path, &file) == 0 && !S_ISCHR (file.st_mode) && fstat (STDOUT_FILENO, &out) == 0
         && same_inode (&file, &out);
}

/* The open descriptor that @path stands for, or −1. To replace the file behind it would undo a shell's “>>”.
 */
static int
find_descriptor (const char *path)
{
  guint64 number = 0;

  if (gain_file_is_stdout (path))
    return STDOUT_FILENO;
  if (g_str_equal (path, "/dev/stderr"))
    return STDERR_FILENO;
  if (g_str_has_prefix (path, "/dev/fd/")
      && g_ascii_string_to_unsigned (path + strlen ("/dev/fd/"), 10, 0, G_MAXINT, &number, NULL))
    return (int) number;
  return -1;
}

/* This and the two ways to save below give 0 or an errno. */
static int
write_all (int fd, GBytes *contents)
{
  gsize left = 0;
  const char *data = g_bytes_get_data (contents, &left);

  while (left > 0)
    {
      ssize_t written = write (fd, data, left);

      /* Whoever made the pipe may have left it non-blocking. */
      if (written < 0 && errno == EAGAIN)
        poll (&(struct pollfd){ fd, POLLOUT }, 1, -1);
      else if (written < 0 && errno != EINTR)
        return errno;
      if (written > 0)
        {
          data += written;
          left -= (gsize) written;
        }
    }
  return 0;
}

static int
write_in_place (const char *path, GBytes *contents)
{
  int fd = open (path, O_WRONLY | O_CLOEXEC);

  if (fd < 0)
    return errno;

  int failure = write_all (fd, contents);

  return close (fd) != 0 && failure == 0 ? errno : failure;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static char *
follow_links (const char *path)
{
  char *current = g_strdup (path);

  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (current, NULL);

      if (link == NULL)
        break;

      g_autofree char *folder = g_path_get_dirname (current);

      g_free (current);
      current = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return current;
}

/* g_file_set_contents() would replace a link, forget the permissions, and blame its temporary file. */
static int
replace (const char *path, const struct stat *old, GBytes *contents)
{
  if (old != NULL && access (path, W_OK) != 0)
    return errno;

  g_autofree char *real_path = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (real_path);
  g_autofree char *temporary = g_build_filename (folder, ".gainstage-XXXXXX", NULL);
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old != NULL ? 0600 : 0666);

  if (fd < 0)
    return errno;

  int failure = write_all (fd, contents);

  if (failure == 0 && old != NULL)
    {
      /* Some file systems have no permissions to keep. */
      (void) fchmod (fd, old->st_mode & 0777);
      /* The old contents must not go before the new ones are on the disk. */
      if (fsync (fd) != 0 && errno != EINVAL)
        failure = errno;
    }
  if (close (fd) != 0 && failure == 0)
    failure = errno;
  if (failure == 0 && g_rename (temporary, real_path) != 0)
    failure = errno;
  if (failure != 0)
    g_unlink (temporary);
  return failure;
}

gboolean
gain_file_save (const char *path, GBytes *contents, GError **error)
{
  struct stat old;
  int fd = find_descriptor (path);
  int failure = 0;

  if (fd >= 0)
    failure = write_all (fd, contents);
  else if (stat (path, &old) != 0)
    failure = errno == ENOENT ? replace (path, NULL, contents) : errno;
  else
    failure = S_ISREG (old.st_mode) ? replace (path, &old, contents) : write_in_place (path, contents);

  if (failure == 0)
    return TRUE;

  g_autofree char *name =
      g_str_equal (path, "-") ? g_strdup (_ ("standard output")) : g_filename_display_name (path);

  g_set_error (error, G_FILE_ERROR, (int) g_file_error_from_errno (failure), _ ("%s: cannot be written: %s"),
               name, g_strerror (failure));
  return FALSE;
}
