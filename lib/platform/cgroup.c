/* Finds the CPU quota in both versions of cgroups, which one machine may mix. /proc/self/cgroup
 * names the process's group in each hierarchy, and /proc/self/mountinfo says where the hierarchy is
 * mounted. A quota is the CPU time that a group may use in each period. */
#include "platform/cgroup.h"

#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_BUFFER_SIZE];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length < (int)sizeof path ? sward_file_open(path, "r") : NULL;
}

/* Returns the number at `index` in a file of numbers, or 0 if there is none, as in "max". */
static long long read_number(const char *folder, const char *name, int index) {
    FILE *file = open_in(folder, name);
    if (!file)
        return 0;
    char text[64], *cursor = fgets(text, sizeof text, file);
    fclose(file);
    long long number = 0;
    for (int i = 0; cursor && i <= index; i++)
        number = strtoll(cursor, &cursor, 10);
    return number;
}

static int32_t group_quota(const char *folder, bool is_v2) {
    long long time = read_number(folder, is_v2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (time <= 0)
        return NO_CPU_QUOTA;
    long long period = read_number(folder, is_v2 ? "cpu.max" : "cpu.cfs_period_us", is_v2 ? 1 : 0);
    long long cores = period > 0 ? (time - 1) / period + 1 : NO_CPU_QUOTA;
    return cores < NO_CPU_QUOTA ? (int32_t)cores : NO_CPU_QUOTA;
}

static int32_t tighter(int32_t a, int32_t b) {
    return a < b ? a : b;
}

/* Splits off and returns the text up to the next `separator` or the end of the line. */
static char *next_field(char **cursor, char separator) {
    char *field = *cursor, *end = field + strcspn(field, (char[]){separator, '\n', '\0'});
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return field;
}

/* Whether a list that is separated by commas has "cpu", and not just "cpuset" or "cpuacct". */
static bool lists_cpu(char *list) {
    while (*list)
        if (strcmp(next_field(&list, ','), "cpu") == 0)
            return true;
    return false;
}

/* Decodes the octal escapes of mountinfo in place, such as \040 for a space. */
static char *unescape(char *path) {
    char *out = path;
    for (const char *in = path; *in; in++) {
        bool is_escape = *in == '\\' && strspn(in + 1, "01234567") >= 3;
        *out++ = (char)(is_escape ? (in[1] - '0') << 6 | (in[2] - '0') << 3 | (in[3] - '0') : *in);
        in += is_escape ? 3 : 0;
    }
    *out = '\0';
    return path;
}

/* Returns the quota of `group` as seen through one line of mountinfo, which has the form
 * "ID PARENT DEVICE TOP_GROUP MOUNT_POINT ... - TYPE SOURCE OPTIONS". */
static int32_t mount_quota(const char *root, char *line, const char *group, bool is_v2) {
    char *tail = strstr(line, " - ");
    if (!tail)
        return NO_CPU_QUOTA;
    tail += strlen(" - ");
    const char *type = next_field(&tail, ' ');
    next_field(&tail, ' ');
    if (is_v2 ? strcmp(type, "cgroup2") != 0 : strcmp(type, "cgroup") != 0 || !lists_cpu(tail))
        return NO_CPU_QUOTA;

    for (int skipped = 0; skipped < 3; skipped++)
        next_field(&line, ' ');
    const char *top = unescape(next_field(&line, ' '));
    const char *mount_point = unescape(next_field(&line, ' '));

    /* A container's mount often shows only its own group and what is below that. */
    size_t hidden = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (strncmp(group, top, hidden) != 0 || (group[hidden] != '/' && group[hidden] != '\0'))
        return NO_CPU_QUOTA;
    char folder[PATH_BUFFER_SIZE];
    if (snprintf(folder, sizeof folder, "%s%s%s", root, mount_point, group + hidden) >=
        (int)sizeof folder)
        return NO_CPU_QUOTA;

    int32_t quota = group_quota(folder, is_v2);
    for (char *below = folder + strlen(root) + strlen(mount_point), *slash;
         (slash = strrchr(below, '/'));) {
        *slash = '\0';
        quota = tighter(quota, group_quota(folder, is_v2));
    }
    return quota;
}

static int32_t hierarchy_quota(const char *root, const char *group, bool is_v2) {
    FILE *mounts = open_in(root, "proc/self/mountinfo");
    if (!mounts)
        return NO_CPU_QUOTA;
    int32_t quota = NO_CPU_QUOTA;
    for (char line[PATH_BUFFER_SIZE]; fgets(line, sizeof line, mounts);)
        quota = tighter(quota, mount_quota(root, line, group, is_v2));
    fclose(mounts);
    return quota;
}

int32_t sward_cgroup_cpu_quota(const char *root) {
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups)
        return NO_CPU_QUOTA;
    int32_t quota = NO_CPU_QUOTA;
    /* Each line is "ID:CONTROLLERS:GROUP". Version 2 has the id 0. */
    for (char line[PATH_BUFFER_SIZE]; fgets(line, sizeof line, groups);) {
        char *cursor = line;
        bool is_v2 = strcmp(next_field(&cursor, ':'), "0") == 0;
        char *controllers = next_field(&cursor, ':');
        if (is_v2 || lists_cpu(controllers))
            quota = tighter(quota, hierarchy_quota(root, next_field(&cursor, '\n'), is_v2));
    }
    fclose(groups);
    return quota;
}
