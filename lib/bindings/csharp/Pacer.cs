using static Sward.Native.NativeMethods;

namespace Sward;

public partial record struct Pacer
{
    /// <summary>
    /// Adds the duration of one of the host's frames, updates <see cref="Blend"/>, and returns how
    /// many times to call <see cref="World.Step"/>.
    /// </summary>
    public unsafe int Advance(double seconds)
    {
        fixed (Pacer* pacer = &this)
            return sward_pacer_advance(pacer, seconds);
    }
}
