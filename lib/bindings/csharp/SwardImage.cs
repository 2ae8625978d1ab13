using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

/// <summary>A decoded image. Its samples are data, so no gamma or colour profile may be applied to them.</summary>
public sealed class SwardImage
{
    /// <summary>The width in pixels.</summary>
    public int Columns { get; set; }

    /// <summary>The height in pixels.</summary>
    public int Rows { get; set; }

    /// <summary>1 is grey, 2 is grey and alpha, 3 is RGB and 4 is RGBA.</summary>
    public int Channels { get; set; } = 1;

    /// <summary>The depth of a sample, from 1 to 16.</summary>
    public int Bits { get; set; } = 8;

    /// <summary>Pixels row by row from the top. A sample of over 8 bits takes two bytes, the low one first.</summary>
    public byte[]? Samples { get; set; }

    internal unsafe void Send(sward_reply* reply)
    {
        long size = checked((long)Columns * Rows * Channels * (Bits > 8 ? 2 : 1));
        Require.Length(Samples, (nuint)size, "SwardImage.Samples");
        fixed (byte* samples = Samples)
        {
            var image = new sward_image
            {
                struct_size = (nuint)sizeof(sward_image),
                columns = Columns,
                rows = Rows,
                channels = Channels,
                bits = Bits,
                samples = samples,
            };
            sward_reply_image(reply, &image);
        }
    }
}
