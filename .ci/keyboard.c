// Types at a Windows program through its console, and copies what it prints to stdout.
//
//     keyboard.exe COMMAND-LINE STEP...
//
// A step is `type:TEXT`, `hold:KEY`, `paste:TEXT`, `altgr:KEY`, `altcode:KEY`, or `see:TEXT`, which
// waits for that output. Wine's console garbles the screen, so the output is a pipe with the name
// that an MSYS terminal has.

#include <stdio.h>
#include <string.h>
#include <windows.h>

#define PIPE_NAME L"\\\\.\\pipe\\msys-0-pty0-to-master"
// Slower than any key repeats.
#define TYPING_MS 150
#define REPEAT_MS 30
#define REPEATS 8
#define MAX_PASTE 100

static HANDLE console, screen;
static char output[1 << 22];
static DWORD output_length;

static INPUT_RECORD key(wchar_t character, BOOL is_down, DWORD modifiers) {
    WORD code = VkKeyScanW(character) & 0xff;
    KEY_EVENT_RECORD event = {is_down, 1, code, 0, {character}, modifiers};
    return (INPUT_RECORD){KEY_EVENT, {event}};
}

static void send_events(const INPUT_RECORD *events, DWORD count, DWORD pause_ms) {
    WriteConsoleInputW(console, events, count, &count);
    Sleep(pause_ms);
}

static void press(wchar_t character, int times, DWORD modifiers) {
    INPUT_RECORD down = key(character, TRUE, modifiers), up = key(character, FALSE, modifiers);
    for (int i = 0; i < times; i++) send_events(&down, 1, REPEAT_MS);
    send_events(&up, 1, TYPING_MS);
}

static void paste(const wchar_t *text) {
    INPUT_RECORD events[2 * MAX_PASTE];
    DWORD count = 0;
    for (; *text && count < 2 * MAX_PASTE; text++) {
        events[count++] = key(*text, TRUE, 0);
        events[count++] = key(*text, FALSE, 0);
    }
    send_events(events, count, TYPING_MS);
}

// Such a character comes with the release of Alt, and has no press.
static void type_by_alt_code(wchar_t character) {
    INPUT_RECORD up = key(character, FALSE, 0);
    up.Event.KeyEvent.wVirtualKeyCode = VK_MENU;
    send_events(&up, 1, TYPING_MS);
}

// Returns FALSE once the program has ended.
static BOOL read_more(void) {
    DWORD count = 0;
    ReadFile(screen, output + output_length, sizeof output - 1 - output_length, &count, NULL);
    output_length += count;
    return count > 0;
}

static void see(const wchar_t *text) {
    char wanted[200];
    WideCharToMultiByte(CP_UTF8, 0, text, -1, wanted, sizeof wanted, NULL, NULL);
    while (!strstr(output, wanted)) {
        if (!read_more()) {
            fputs(output, stderr);
            exit(1);
        }
    }
}

static void take_step(wchar_t *step) {
    wchar_t *text = wcschr(step, L':');
    *text++ = 0;
    if (!wcscmp(step, L"type")) {
        for (; *text; text++) press(*text, 1, 0);
    } else if (!wcscmp(step, L"hold")) {
        press(*text, REPEATS, 0);
    } else if (!wcscmp(step, L"paste")) {
        paste(text);
    } else if (!wcscmp(step, L"altgr")) {
        press(*text, 1, RIGHT_ALT_PRESSED | LEFT_CTRL_PRESSED);
    } else if (!wcscmp(step, L"altcode")) {
        type_by_alt_code(*text);
    } else {
        see(text);
    }
}

int wmain(int count, wchar_t **arguments) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE report = GetStdHandle(STD_OUTPUT_HANDLE);
    console = CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                          &inherited, OPEN_EXISTING, 0, NULL);
    screen = CreateNamedPipeW(PIPE_NAME, PIPE_ACCESS_DUPLEX, 0, 1, sizeof output, sizeof output, 0, NULL);
    HANDLE its_screen = CreateFileW(PIPE_NAME, GENERIC_READ | GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, NULL);

    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = console, .hStdOutput = its_screen, .hStdError = its_screen};
    PROCESS_INFORMATION program;
    if (!CreateProcessW(NULL, arguments[1], NULL, NULL, TRUE, 0, NULL, NULL, &start, &program)) return 1;
    CloseHandle(its_screen);

    for (int i = 2; i < count; i++) take_step(arguments[i]);
    while (read_more()) {}
    WriteFile(report, output, output_length, &output_length, NULL);
    DWORD status;
    WaitForSingleObject(program.hProcess, INFINITE);
    GetExitCodeProcess(program.hProcess, &status);
    return status;
}
