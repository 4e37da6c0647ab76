#include "tests/screenshots/camera.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <fstream>

namespace stampede::test {

struct Camera::Connection {
    std::unique_ptr<Display, decltype(&XCloseDisplay)> display{nullptr, &XCloseDisplay};
};

Camera::Camera(const std::string& display) : m_connection(std::make_unique<Connection>()) {
    m_connection->display.reset(XOpenDisplay(display.c_str()));
    if (!m_connection->display) {
        throw std::runtime_error("The display " + display + " cannot be opened.");
    }
}

Camera::~Camera() = default;

void Camera::shoot(const std::filesystem::path& file) const {
    Display* display = m_connection->display.get();
    const int width = XDisplayWidth(display, 0);
    const int height = XDisplayHeight(display, 0);
    XImage* image = XGetImage(display, XDefaultRootWindow(display), 0, 0, width, height, XAllPlanes(), ZPixmap);
    // A display of depth 24 has four bytes a pixel, blue first.
    std::string pixels(static_cast<std::size_t>(3) * width * height, 0);
    for (std::size_t pixel = 0; pixel < pixels.size() / 3; ++pixel) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            pixels[3 * pixel + channel] = image->data[4 * pixel + 2 - channel];
        }
    }
    XDestroyImage(image);
    std::ofstream(file, std::ios::binary) << "P6 " << width << ' ' << height << " 255\n" << pixels;
}

} // namespace stampede::test
