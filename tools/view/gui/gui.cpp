#include "tools/view/gui/gui.h"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <unistd.h>

namespace {

constexpr float TEXT_SIZE = 15;
constexpr float HEADING_SIZE = 24;
constexpr float LABEL_WIDTH = 100;
constexpr ImGuiWindowFlags FIXED =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

ImFont *heading_font;

ImVector<gui_control_t> &controls() {
    static ImVector<gui_control_t> list;
    return list;
}

ImVec4 color_of(uint32_t color) {
    return ImGui::ColorConvertU32ToFloat4(
        IM_COL32(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255));
}

// Drawn at the screen's own density. Without a system font, Dear ImGui has one of its own.
ImFont *add_font(float size, float density) {
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    static const char *const paths[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                        "/System/Library/Fonts/Supplemental/Verdana.ttf"};
    for (const char *path : paths)
        if (access(path, R_OK) == 0) return fonts->AddFontFromFileTTF(path, size * density);
    ImFontConfig own;
    own.SizePixels = SDL_roundf(size / TEXT_SIZE) * 13 * density;
    return fonts->AddFontDefault(&own);
}

void set_style() {
    static const struct {
        ImGuiCol part;
        uint32_t color;
    } colors[] = {{ImGuiCol_WindowBg, 0x1A212BFF},   {ImGuiCol_ChildBg, 0x12171EFF},
                  {ImGuiCol_Text, 0xEDF1F5FF},       {ImGuiCol_TextDisabled, 0xA9B7C6FF},
                  {ImGuiCol_FrameBg, 0x2A3542FF},    {ImGuiCol_Header, 0x2F4157FF},
                  {ImGuiCol_Button, 0x2B6CB0FF},     {ImGuiCol_PlotHistogram, 0x2B6CB0FF},
                  {ImGuiCol_SliderGrab, 0x35669EFF}, {ImGuiCol_CheckMark, 0xF7B32BFF}};
    ImGuiStyle &style = ImGui::GetStyle();
    for (const auto &row : colors)
        style.Colors[row.part] = color_of(row.color);
    style.WindowPadding = {12, 10};
    style.ItemSpacing = {8, 5};
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
}

bool noted(const char *label, bool is_used) {
    if (!ImGui::IsItemVisible()) return is_used;
    gui_control_t control{};
    SDL_utf8strlcpy(control.label, label, sizeof control.label);
    control.x = (ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2;
    control.y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    controls().push_back(control);
    return is_used;
}

void put_label(const char *label, float indent) {
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + indent);
}

bool slider(const char *label, ImGuiDataType type, void *value, const void *low, const void *high,
            const char *format) {
    ImGui::AlignTextToFramePadding();
    put_label(label, LABEL_WIDTH);
    ImGui::SetNextItemWidth(-1);
    ImGui::PushID(label);
    const bool is_changed =
        ImGui::SliderScalar("", type, value, low, high, format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
    return noted(label, is_changed);
}

} // namespace

void gui_open(SDL_Window *window, SDL_GLContext context) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    int width = 1;
    int pixels = 1;
    SDL_GetWindowSize(window, &width, nullptr);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    const float density = static_cast<float>(pixels) / static_cast<float>(width);
    add_font(TEXT_SIZE, density);
    heading_font = add_font(HEADING_SIZE, density);
    ImGui::GetIO().FontGlobalScale = 1 / density;
    set_style();
    ImGui_ImplSDL2_InitForOpenGL(window, context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void gui_close() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    controls().clear();
    ImGui::DestroyContext();
}

void gui_take_event(const SDL_Event *event) {
    // Tab is the viewer's, and would start typing in a slider.
    if (event->type != SDL_KEYDOWN || event->key.keysym.sym != SDLK_TAB) ImGui_ImplSDL2_ProcessEvent(event);
}

bool gui_is_typing() {
    return ImGui::GetIO().WantTextInput;
}

void gui_begin_frame() {
    controls().resize(0);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void gui_end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void gui_skip_frame() {
    ImGui::EndFrame();
}

void gui_begin_panel(float x, float width, float height) {
    ImGui::SetNextWindowPos({x, 0});
    ImGui::SetNextWindowSize({width, height});
    ImGui::Begin("Panel", nullptr, FIXED);
    ImGui::PushTextWrapPos(0);
}

void gui_begin_overlay(const char *name, float x, float y, float share_x, float share_y, float max_width,
                       uint32_t color) {
    ImGui::SetNextWindowPos({x, y}, ImGuiCond_Always, {share_x, share_y});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color_of(color));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    ImGui::Begin(name, nullptr,
                 FIXED | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(max_width);
}

void gui_end() {
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void gui_text(gui_tone_t tone, const char *format, ...) { // NOLINT(cert-dcl50-cpp): C calls it
    ImGui::PushFont(tone == GUI_HEADING ? heading_font : nullptr);
    va_list values;
    va_start(values, format);
    (tone == GUI_QUIET ? ImGui::TextDisabledV : ImGui::TextV)(format, values);
    va_end(values);
    ImGui::PopFont();
}

void gui_pair(const char *label, float indent, const char *format,
              ...) { // NOLINT(cert-dcl50-cpp): C calls it
    put_label(label, indent);
    va_list values;
    va_start(values, format);
    ImGui::TextV(format, values);
    va_end(values);
}

void gui_bar(const char *label, float indent, float share, const char *text) {
    put_label(label, indent);
    const float start = ImGui::GetCursorPosX();
    ImGui::TextUnformatted(text);
    ImGui::SameLine(start + 5 * TEXT_SIZE);
    ImGui::ProgressBar(share, {-1, TEXT_SIZE}, "");
}

void gui_image(unsigned texture, float side) {
    ImGui::Image((ImTextureID)(uintptr_t)texture, {side, side}); // NOLINT(performance-no-int-to-ptr)
}

void gui_second_column() {
    ImGui::SameLine(ImGui::GetWindowWidth() / 2);
}

void gui_same_line() {
    ImGui::SameLine();
}

void gui_begin_group(int number) {
    ImGui::PushID(number);
}

void gui_end_group() {
    ImGui::PopID();
}

bool gui_section(const char *label, bool starts_open) {
    return noted(label, ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0));
}

bool gui_button(const char *label, float width) {
    return noted(label, ImGui::Button(label, {width, 0}));
}

bool gui_checkbox(const char *label, bool *value) {
    return noted(label, ImGui::Checkbox(label, value));
}

bool gui_radio(const char *label, bool is_chosen) {
    return noted(label, ImGui::RadioButton(label, is_chosen));
}

bool gui_choice(const char *label, bool is_chosen) {
    return noted(label, ImGui::Selectable(label, is_chosen, 0, {ImGui::GetWindowWidth() / 2 - 20, 0}));
}

bool gui_slider(const char *label, float *value, float low, float high, const char *format) {
    return slider(label, ImGuiDataType_Float, value, &low, &high, format);
}

bool gui_whole_slider(const char *label, int *value, int low, int high) {
    return slider(label, ImGuiDataType_S32, value, &low, &high, "%d");
}

void gui_begin_log(float height) {
    ImGui::BeginChild("Log", {0, height}, false,
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_AlwaysUseWindowPadding);
}

void gui_end_log() {
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
}

const gui_control_t *gui_get_controls(size_t *count) {
    *count = static_cast<size_t>(controls().size());
    return controls().Data;
}
