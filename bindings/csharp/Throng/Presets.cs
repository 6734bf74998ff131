using System.Text;

namespace Throng
{
    public unsafe partial struct ProfileDef
    {
        /// <summary>Such as "pedestrian".</summary>
        public static ProfileDef Preset(string name)
        {
            var def = Default();
            ErrorReport error;
            fixed (byte* text = Encoding.UTF8.GetBytes(name + "\0"))
                ThrongException.Check(Native.throng_set_preset(&def, text, &error), &error);
            return def;
        }
    }
}
