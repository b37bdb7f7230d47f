/* bench_command PROGRAM ARGUMENT... runs a command and prints its seconds, CPU seconds and peak bytes. A
 * child's peak memory is never reported below its parent's, so the parent has to be as small as this. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    struct timeval start, end;
    struct rusage usage;
    pid_t child = 0;
    int status = 0;
    gettimeofday(&start, NULL);
    if (argc < 2 || posix_spawn(&child, argv[1], NULL, NULL, argv + 1, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || status != 0)
        return EXIT_FAILURE;
    gettimeofday(&end, NULL);
    printf("\n%f %f %ld\n", seconds(end) - seconds(start), seconds(usage.ru_utime) + seconds(usage.ru_stime),
           usage.ru_maxrss * 1024);
    return EXIT_SUCCESS;
}
